package hook

import (
	"bytes"
	"slices"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/host/internal/hook/shell"
	"github.com/wtk-project/wtk/host/internal/limits"
	"github.com/wtk-project/wtk/host/internal/stats/spool"
	"github.com/wtk-project/wtk/registry"
)

// After condenses the output of a line that ran without wtk. It gives nil if
// the output is to stay as it is. exit is nil if the status is not known.
func (h Host) After(call Call, output []byte, exit *int) []byte {
	plan := h.plan(call, shell.Posix) // the line has run, so no prefix can change it
	printing, known := plan.Printing()
	if _, ok := source(printing); ok && known {
		return h.condenseSections(call, []shell.Section{{Commands: printing, Output: output}}, exit)
	}
	// Past the agent's limit, the sections' savings would add up to more than it was spared.
	succeeded := exit != nil && *exit == 0
	if limits.Named(call.Agent).Received(len(output), !succeeded) == len(output) {
		if shown := h.condenseSections(call, plan.Sections(output, succeeded), nil); shown != nil {
			return shown
		}
	}
	if isMarked(output) {
		return nil
	}
	return h.shellResult(call, output, exit)
}

// condenseSections gives nil if none of them gets shorter.
func (h Host) condenseSections(call Call, sections []shell.Section, exit *int) []byte {
	condenser := h.Condenser(call)
	defer condenser.Close()
	shown, shorter := []byte{}, false
	for _, section := range sections {
		if len(shown) > 0 && len(section.Output) > 0 && !bytes.HasSuffix(shown, []byte("\n")) {
			shown = append(shown, '\n')
		}
		text := section.Output
		if command, ok := source(section.Commands); ok && !isMarked(text) {
			job := condenser.Begin(spool.After, command.Route)
			job.Selected, job.Event.Project = command.Source != "", call.Dir
			text = job.Whole(text, abi.Merged, exit)
		}
		shown, shorter = append(shown, text...), shorter || len(text) < len(section.Output)
	}
	if !shorter {
		return nil
	}
	return shown
}

// isMarked finds wtk's own output, as when the hook is registered twice.
func isMarked(output []byte) bool {
	output = bytes.TrimSpace(output)
	return bytes.HasPrefix(output[bytes.LastIndexByte(output, '\n')+1:], []byte("[wtk: "))
}

// source gives the command whose filters suit what these have printed. Several
// builds and tests count as a wrapper script, whose filters are chosen from its output.
func source(printing []shell.Command) (shell.Command, bool) {
	several := len(printing) > 1
	unfit := func(c shell.Command) bool { return c.Left != "" || several && c.Route.Effect == registry.ReadOnly }
	if len(printing) == 0 || slices.ContainsFunc(printing, unfit) {
		return shell.Command{}, false
	}
	last := printing[len(printing)-1]
	if several {
		last.Route.Filter, last.Route.Detect = nil, true
	}
	return last, true
}
