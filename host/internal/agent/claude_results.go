package agent

import (
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/host/internal/condense/engine"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// claudeAfterMatcher names the tools whose results the hook is to be given.
const claudeAfterMatcher = "^(Bash|Read|Grep|Glob|WebFetch|mcp__.*)$"

// claudeResult answers the event after a tool other than Bash. Claude Code
// ignores a replacement that has not the shape of the tool's own response.
func claudeResult(h hook.Host, event object) any {
	call := toolCall{h, engine.Result{
		Agent: Reader("claude"), Tool: event.text("tool_name"), Input: event["tool_input"], Dir: event.text("cwd"),
	}}
	var replacement any
	if strings.HasPrefix(call.Tool, "mcp__") {
		if shown, changed := call.text(event.text("tool_response")); changed {
			replacement = shown
		} else if blocks := call.blocks(event["tool_response"]); blocks != nil {
			replacement = blocks
		}
	} else if response := claudeResponse(call, event.child("tool_response")); response != nil {
		replacement = response
	}
	if replacement == nil {
		return nil
	}
	return claudeReply("PostToolUse", map[string]any{"updatedToolOutput": replacement})
}

func claudeResponse(call toolCall, response object) map[string]any {
	switch {
	case call.Tool == "Read" && response.text("type") == "text":
		return claudeRead(call, response)
	case call.Tool == "Grep" && response.text("content") != "":
		return call.field(response, "content")
	case call.Tool == "Grep" || call.Tool == "Glob":
		if shown, changed := call.text(strings.Join(field[[]string](response, "filenames"), "\n")); changed {
			return response.with("filenames", strings.Split(strings.TrimSuffix(shown, "\n"), "\n"))
		}
	case call.Tool == "WebFetch":
		return call.field(response, "result")
	}
	return nil
}

func claudeRead(call toolCall, response object) map[string]any {
	file := call.field(response.child("file"), "content")
	if file == nil {
		return nil
	}
	return response.with("file", file)
}

// cutClaudeStatus parts the text of a failed Bash call into the output and the status on its
// first line. ran is false for a call that was refused, which has no status.
func cutClaudeStatus(text string) (output string, exit int, ran bool) {
	first, output, _ := strings.Cut(text, "\n")
	code, ran := strings.CutPrefix(first, "Exit code ")
	exit, err := strconv.Atoi(code)
	return output, exit, ran && err == nil
}
