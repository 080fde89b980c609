package transcript

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// maxOpenCalls bounds the calls that wait for a result, which may never come.
const maxOpenCalls = 256

func claudeFormat(home string) format {
	root := cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
	return format{
		agent: "claude", root: filepath.Join(root, "projects"), pattern: "*.jsonl",
		clues:  []string{`"tool_use"`, `"tool_result"`, `"hook_success"`},
		parser: func(string) parser { return &claude{} },
	}
}

// claude joins a call's request, its hooks' replies and its result. A reply
// can follow the result, so a call is held until the model's next turn.
type claude struct{ open []claudeCall }

type claudeCall struct {
	Call
	done bool
}

type claudeLine struct {
	Type      string
	Timestamp time.Time
	Cwd       string
	Message   struct{ Content []claudeBlock }
	// Attachment is a hook's reply.
	Attachment struct{ Type, ToolUseID, Command, Stdout string }
}

type claudeBlock struct {
	Type, ID, Name string
	Input          struct {
		Command    string
		Background bool `json:"run_in_background"`
	}
	ToolUseID string `json:"tool_use_id"`
	Content   json.RawMessage
	IsError   bool `json:"is_error"`
}

func (c *claude) line(text []byte) (calls []Call, err error) {
	var line claudeLine
	if err := decode(text, &line); err != nil {
		return nil, err
	}
	if line.Type == "assistant" {
		calls = c.end()
	}
	if call := c.find(line.Attachment.ToolUseID); call != nil && line.Attachment.Type == "hook_success" {
		call.hooked(line.Attachment.Command, line.Attachment.Stdout)
	}
	for _, block := range line.Message.Content {
		if block.Type == "tool_use" && block.Name == "Bash" && !block.Input.Background {
			call := claudeCall{Call: Call{id: block.ID, Time: line.Timestamp, Dir: line.Cwd, Line: block.Input.Command}}
			c.open = append(c.open[max(0, len(c.open)+1-maxOpenCalls):], call)
		} else if call := c.find(block.ToolUseID); call != nil && block.Type == "tool_result" {
			call.finish(block)
		}
	}
	return calls, nil
}

func (c *claude) end() (calls []Call) {
	c.open = slices.DeleteFunc(c.open, func(call claudeCall) bool {
		if call.done {
			calls = append(calls, call.Call)
		}
		return call.done
	})
	return calls
}

func (c *claude) find(id string) *claudeCall {
	for i := range slices.Backward(c.open) {
		if c.open[i].id == id {
			return &c.open[i]
		}
	}
	return nil
}

func (call *claudeCall) hooked(hook, stdout string) {
	var reply struct {
		HookSpecificOutput struct {
			UpdatedInput      struct{ Command string }
			UpdatedToolOutput json.RawMessage
		}
	}
	_ = decode([]byte(stdout), &reply) // a hook may print anything
	call.Line = cmp.Or(reply.HookSpecificOutput.UpdatedInput.Command, call.Line)
	if reply.HookSpecificOutput.UpdatedToolOutput != nil {
		call.Replacer = hook
	}
}

func (call *claudeCall) finish(result claudeBlock) {
	var parts []struct{ Text string }
	if json.Unmarshal(result.Content, &call.Output) != nil && json.Unmarshal(result.Content, &parts) == nil {
		for _, part := range parts {
			call.Output += part.Text
		}
	}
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
