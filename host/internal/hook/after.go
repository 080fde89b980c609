package hook

import (
	"bytes"
	"slices"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/host/internal/rewrite"
	"github.com/wtk-project/wtk/host/internal/track"
	"github.com/wtk-project/wtk/registry"
)

// After condenses the output of a line that ran without wtk. It gives nil if
// the output is to stay as it is. exit is nil if the status is not known.
func (h Host) After(call Call, output []byte, exit *int) []byte {
	if isMarked(output) { // as when the hook is registered twice
		return nil
	}
	plan := h.plan(call, rewrite.Posix) // the line has run, so no prefix can change it
	command, ok := plan.Sole()
	if !ok {
		command, ok = asScript(plan)
	}
	if !ok {
		return h.shellResult(call, output, exit)
	}
	condenser := h.Condenser(call)
	defer condenser.Close()
	job := condenser.Begin(track.After, command.Route)
	job.Selected, job.Event.Project = command.Source != "", call.Dir
	if shown := job.Whole(output, abi.Merged, exit); len(shown) < len(output) {
		return append([]byte{}, shown...)
	}
	return nil
}

func isMarked(output []byte) bool {
	output = bytes.TrimSpace(output)
	return bytes.HasPrefix(output[bytes.LastIndexByte(output, '\n')+1:], []byte("[wtk: "))
}

// asScript takes a line of several builds and tests for a wrapper script, whose filters are chosen from its output.
func asScript(plan rewrite.Plan) (rewrite.Command, bool) {
	printing, known := plan.Printing()
	unfit := func(c rewrite.Command) bool { return c.Left != "" || c.Route.Effect == registry.ReadOnly }
	if !known || len(printing) == 0 || slices.ContainsFunc(printing, unfit) {
		return rewrite.Command{}, false
	}
	script := printing[len(printing)-1]
	script.Route.Filter, script.Route.Detect = nil, true
	return script, true
}
