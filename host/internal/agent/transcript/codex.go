package transcript

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/wtk-project/wtk/host/internal/hook/shell"
)

func codexFormat(home string) format {
	root := cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex"))
	return format{
		agent: "codex", root: filepath.Join(root, "sessions"), pattern: "rollout-*.jsonl",
		clues:  []string{`"CommandExecution"`},
		parser: func(string) parser { return codex{} },
	}
}

// codex has one line for each finished command, also for those run from its JavaScript tool.
type codex struct{}

func (codex) end() []Call { return nil }

func (codex) line(text []byte) ([]Call, error) {
	var line struct {
		Timestamp time.Time
		Payload   struct {
			Type string
			Item struct {
				Type, ID, Cwd string
				Command       []string
				Output        string `json:"aggregated_output"`
				Exit          *int   `json:"exit_code"`
			}
		}
	}
	err := decode(text, &line)
	item := line.Payload.Item
	if err != nil || line.Payload.Type != "item_completed" || item.Type != "CommandExecution" || item.Exit == nil {
		return nil, err
	}
	return []Call{{id: item.ID, Time: line.Timestamp, Dir: localPath(item.Cwd), Line: shellLine(item.Command), Output: item.Output, Exit: *item.Exit}}, nil
}

// shellLine gives the script that argv hands to a shell, or argv as a line.
func shellLine(argv []string) string {
	if n := len(argv); n >= 3 && slices.Contains([]string{"-c", "-lc", "-Command"}, argv[n-2]) {
		return argv[n-1]
	}
	words := make([]string, len(argv))
	for i, word := range argv {
		words[i] = shell.Quote(word)
	}
	return strings.Join(words, " ")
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
