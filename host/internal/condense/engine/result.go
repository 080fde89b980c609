package engine

import (
	"encoding/json"
	"strings"

	"github.com/wtk-project/wtk/host/internal/condense"
)

// A Site says where a result was met.
type Site string

// The sites.
const (
	AfterTool Site = "after_tool" // an agent's hook handed it over
	Proxy     Site = "proxy"      // it is in a request to a model
)

// maxInput is the largest tool input, in bytes, that rules get to see.
const maxInput = 256 << 10

// A Result is the text that one tool call gave. Each text block of a result
// with several is a Result of its own.
type Result struct {
	Site   Site
	Agent  condense.Agent
	Tool   string          // the name that the agent gives it
	MCP    bool            // it is known to be an MCP server's, whatever its name
	Input  json.RawMessage // the call's arguments, a JSON object; may be empty
	Text   string
	Failed bool   // the agent takes the result for an error
	Dir    string // the working directory, for history; may be empty
}

// facts gives what the engine is told beside the text.
func (r Result) facts() map[string]string {
	facts := map[string]string{"site": string(r.Site), "agent": r.Agent.Name, "tool": r.Tool}
	if len(r.Input) <= maxInput {
		facts["input"] = string(r.Input)
	}
	if r.MCP {
		facts["mcp"] = "true"
	}
	if r.Failed {
		facts["failed"] = "true"
	}
	return facts
}

// args gives a plain shell command's words, which some filters consult.
func (r Result) args() []string {
	var input struct{ Command, Cmd string }
	_ = json.Unmarshal(r.Input, &input)
	if line := input.Command + input.Cmd; !strings.ContainsAny(line, "\"'\\$`|&;<>()\n") {
		return strings.Fields(line)
	}
	return nil
}
