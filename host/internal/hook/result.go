package hook

import (
	"encoding/json"

	"github.com/wtk-project/wtk/host/internal/condense/engine"
)

// Result takes the text of a tool other than the shell through the engine's
// pipelines. With no engine, nothing changes.
func (h Host) Result(result engine.Result) (shown string, changed bool) {
	return h.pipe(result, func(*engine.Engine) bool { return true })
}

// shellResult offers the user's own pipeline rules an output that no filter has
// condensed. It gives nil if the output is to stay as it is.
func (h Host) shellResult(call Call, output []byte, exit *int) []byte {
	input, _ := json.Marshal(map[string]string{"command": call.Line})
	result := engine.Result{
		Agent: call.Agent, Tool: "Bash", Input: input, Dir: call.Dir,
		Text: string(output), Failed: exit != nil && *exit != 0,
	}
	if shown, changed := h.pipe(result, func(e *engine.Engine) bool { return len(e.Files) > 0 }); changed {
		return []byte(shown)
	}
	return nil
}

func (h Host) pipe(result engine.Result, worthAsking func(*engine.Engine) bool) (shown string, changed bool) {
	condenser := h.Condenser(result.Dir)
	defer condenser.Close()
	opened, err := engine.Open(condenser, result.Dir)
	if err != nil || !worthAsking(opened) {
		return result.Text, false
	}
	result.Site = engine.AfterTool
	outcome := opened.Process(result)
	return outcome.Text, outcome.Changed
}
