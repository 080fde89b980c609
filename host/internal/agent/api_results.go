package agent

import (
	"encoding/json"
	"strings"
)

// A SentResult is a shell call's result as an agent puts it into a request to its model.
type SentResult struct {
	Line string
	// Heading is what the client wrote before Output, such as the status.
	Heading, Output string
	Exit            *int
}

// ParseSentResult reads the result of a call to Claude Code's or Codex's shell tool.
// input is the call's arguments. For any other tool or agent it returns false, with text as the Output.
func ParseSentResult(agentName, tool string, input []byte, text string, failed bool) (SentResult, bool) {
	result, other := SentResult{Output: text}, SentResult{Output: text}
	switch agentName {
	case "claude":
		var call struct {
			Command    string
			Background bool `json:"run_in_background"`
		}
		if tool != "Bash" || json.Unmarshal(input, &call) != nil || call.Background {
			return other, false
		}
		result.Line, result.Exit = call.Command, new(0)
		if failed {
			output, exit, ran := cutClaudeStatus(text)
			if result.Output, result.Exit = output, &exit; !ran {
				return other, false
			}
		}
	case "codex":
		var call codexRecord
		call.Payload.Type, call.Payload.Name, call.Payload.Arguments = "function_call", tool, string(input)
		parsed, ok := parseCodexResult(text)
		if !ok || !strings.HasSuffix(text, parsed.output) {
			return other, false
		}
		result.Line, result.Output, result.Exit = call.typedLine(), parsed.output, parsed.exit
	}
	if result.Line == "" {
		return other, false
	}
	result.Heading = text[:len(text)-len(result.Output)]
	return result, true
}
