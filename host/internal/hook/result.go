package hook

import (
	"encoding/json"

	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/condense/engine"
)

// Result takes the text of a tool other than the shell through the engine's
// pipelines. With no engine, nothing changes.
func (h Host) Result(result engine.Result) (shown string, changed bool) {
	return h.pipe(result, func(*engine.Engine) bool { return true })
}

// shellResult offers an output to the user's own pipeline rules, if there are
// any and it is their turn. It gives nil if they leave it as it is.
func (h Host) shellResult(call Call, output []byte, exit *int, isTheirTurn func() bool) []byte {
	input, _ := json.Marshal(map[string]string{"command": call.Line})
	result := engine.Result{
		Agent: call.Agent, Tool: "Bash", Input: input, Dir: call.Dir,
		Text: string(output), Failed: exit != nil && *exit != 0,
	}
	worthAsking := func(e *engine.Engine) bool { return len(e.Files) > 0 && isTheirTurn() && !condense.IsMarked(output) }
	if shown, changed := h.pipe(result, worthAsking); changed {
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
