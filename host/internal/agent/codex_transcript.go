package agent

import (
	"github.com/wtk-project/wtk/host/internal/agent/transcript"

	"net/url"
	"path/filepath"
	"strings"
)

func codexTranscripts() transcript.Format {
	return transcript.Format{
		Agent: "codex", Root: filepath.Join(codexHome(), "sessions"), Pattern: "rollout-*.jsonl",
		Clues:  []string{`"CommandExecution"`},
		Parser: func(string) transcript.Parser { return codexLog{} },
	}
}

// codexLog has one line for each finished command, also for those run from its JavaScript tool.
type codexLog struct{}

func (codexLog) End() []transcript.Call { return nil }

func (codexLog) Line(text []byte) ([]transcript.Call, error) {
	line, err := decodeCodexRecord(text)
	item := line.Payload.Item
	if err != nil || line.Payload.Type != "item_completed" || item.Type != "CommandExecution" || item.Exit == nil {
		return nil, err
	}
	return []transcript.Call{{ID: item.ID, Time: line.Timestamp, Dir: localPath(item.Cwd), Line: shellLine(item.Command), Output: item.Output, Exit: *item.Exit}}, nil
}

func localPath(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "file" {
		return address
	}
	if rest := strings.TrimPrefix(parsed.Path, "/"); filepath.VolumeName(rest) != "" {
		return filepath.FromSlash(rest)
	}
	return filepath.FromSlash(parsed.Path)
}
