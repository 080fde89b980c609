package agent

import (
	"github.com/wtk-project/wtk/host/internal/agent/transcript"

	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// maxOpenCalls bounds the calls that wait for a result, which may never come.
const maxOpenCalls = 256

func claudeTranscripts() transcript.Format {
	return transcript.Format{
		Agent: "claude", Root: filepath.Join(claudeHome(), "projects"), Pattern: "*.jsonl",
		Clues:  []string{`"tool_use"`, `"tool_result"`, `"hook_success"`},
		Parser: func(string) transcript.Parser { return &claudeLog{} },
	}
}

// claudeLog joins a call's request, its hooks' replies and its result. A reply
// can follow the result, so a call is held until the model's next turn.
type claudeLog struct{ open []claudeLoggedCall }

type claudeLoggedCall struct {
	transcript.Call
	done bool
}

type claudeRecord struct {
	Type      string
	Timestamp time.Time
	Cwd       string
	Message   struct{ Content []claudeLoggedBlock }
	// Attachment is a hook's reply.
	Attachment struct{ Type, ToolUseID, Command, Stdout string }
}

type claudeLoggedBlock struct {
	Type, ID, Name string
	Input          struct {
		Command    string
		Background bool `json:"run_in_background"`
	}
	ToolUseID string `json:"tool_use_id"`
	Content   json.RawMessage
	IsError   bool `json:"is_error"`
}

func (c *claudeLog) Line(text []byte) (calls []transcript.Call, err error) {
	var line claudeRecord
	if err := transcript.Decode(text, &line); err != nil {
		return nil, err
	}
	if line.Type == "assistant" {
		calls = c.End()
	}
	if call := c.find(line.Attachment.ToolUseID); call != nil && line.Attachment.Type == "hook_success" {
		call.hooked(line.Attachment.Command, line.Attachment.Stdout)
	}
	for _, block := range line.Message.Content {
		if block.Type == "tool_use" && block.Name == "Bash" && !block.Input.Background {
			call := claudeLoggedCall{Call: transcript.Call{ID: block.ID, Time: line.Timestamp, Dir: line.Cwd, Line: block.Input.Command}}
			c.open = append(c.open[max(0, len(c.open)+1-maxOpenCalls):], call)
		} else if call := c.find(block.ToolUseID); call != nil && block.Type == "tool_result" {
			call.finish(block)
		}
	}
	return calls, nil
}

func (c *claudeLog) End() (calls []transcript.Call) {
	c.open = slices.DeleteFunc(c.open, func(call claudeLoggedCall) bool {
		if call.done {
			calls = append(calls, call.Call)
		}
		return call.done
	})
	return calls
}

func (c *claudeLog) find(id string) *claudeLoggedCall {
	for i := range slices.Backward(c.open) {
		if c.open[i].ID == id {
			return &c.open[i]
		}
	}
	return nil
}

func (call *claudeLoggedCall) hooked(hook, stdout string) {
	var reply struct {
		HookSpecificOutput struct {
			UpdatedInput      struct{ Command string }
			UpdatedToolOutput json.RawMessage
		}
	}
	_ = transcript.Decode([]byte(stdout), &reply) // a hook may print anything
	call.Line = cmp.Or(reply.HookSpecificOutput.UpdatedInput.Command, call.Line)
	if reply.HookSpecificOutput.UpdatedToolOutput != nil {
		call.Replacer = hook
	}
}

func (call *claudeLoggedCall) finish(result claudeLoggedBlock) {
	call.Output = transcript.Text(result.Content)
	if result.IsError {
		var first string
		first, call.Output, _ = strings.Cut(call.Output, "\n")
		if _, err := fmt.Sscanf(first, "Exit code %d", &call.Exit); err != nil {
			call.Output = ""
			return // it was refused, and never ran
		}
	}
	call.Cut = strings.HasPrefix(call.Output, "<persisted-output>") || strings.Contains(call.Output, " characters truncated] ...")
	call.done = true
}
