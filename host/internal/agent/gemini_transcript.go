package agent

import (
	"github.com/wtk-project/wtk/host/internal/agent/transcript"

	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

func geminiTranscripts() transcript.Format {
	return transcript.Format{
		Agent: "gemini", Root: filepath.Join(geminiHome(), "tmp"), Pattern: "session-*.jsonl",
		Clues: []string{`"toolCalls"`},
		Parser: func(path string) transcript.Parser {
			// The log is PROJECT/chats/NAME, and does not name its folder itself.
			dir, _ := os.ReadFile(filepath.Join(path, "..", "..", ".project_root"))
			return geminiLog{strings.TrimSpace(string(dir))}
		},
	}
}

// geminiLog writes a message again whenever one of its calls moves on.
type geminiLog struct{ dir string }

func (geminiLog) End() []transcript.Call { return nil }

func (g geminiLog) Line(text []byte) (calls []transcript.Call, err error) {
	var line struct {
		Timestamp time.Time
		ToolCalls []struct {
			ID, Name, ResultDisplay string
			Args                    struct{ Command string }
			Result                  []struct {
				FunctionResponse struct{ Response struct{ Output string } }
			}
		}
	}
	if err := transcript.Decode(text, &line); err != nil {
		return nil, err
	}
	for _, tool := range line.ToolCalls {
		if tool.Name != "run_shell_command" || len(tool.Result) == 0 {
			continue
		}
		call := transcript.Call{ID: tool.ID, Time: line.Timestamp, Dir: g.dir, Line: tool.Args.Command}
		if readGeminiResult(&call, tool.Result[0].FunctionResponse.Response.Output) {
			if call.Cut && len(tool.ResultDisplay) > len(call.Output) {
				call.Output, call.Cut = tool.ResultDisplay, false
			}
			calls = append(calls, call)
		}
	}
	return calls, nil
}

// readGeminiResult takes the output from among the fields that the model is
// given. It reports false if the command did not run to its end.
func readGeminiResult(call *transcript.Call, result string) bool {
	before, output, found := strings.Cut(result, "Output: ")
	call.Cut = strings.HasPrefix(before, "Output too large")
	if end := strings.LastIndex(output, "\n</untrusted_context>"); end >= 0 {
		output = output[:end]
	}
	for _, field := range slices.Backward([]string{"\nExit Code: ", "\nSignal: ", "\nBackground PIDs: ", "\nProcess Group PGID: "}) {
		if at := strings.LastIndexByte(output, '\n'); at >= 0 && strings.HasPrefix(output[at:], field) {
			if field == "\nExit Code: " {
				call.Exit, _ = strconv.Atoi(output[at+len(field):])
			}
			output = output[:at]
		}
	}
	if output != "(empty)" {
		call.Output = output
	}
	return found
}
