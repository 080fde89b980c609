package condense

import (
	"bytes"
	"slices"

	"github.com/wtk-project/wtk/host/internal/hook/shell"
	"github.com/wtk-project/wtk/registry"
)

// condenseLine condenses the output of a whole shell line.
func (c *Condenser) condenseLine(request Request) Result {
	plan := shell.Planner{Catalog: c.Catalog, Exclude: c.Config.Hooks.ExcludeCommands}.Plan(request.Line)
	printing, known := plan.Printing()
	if _, ok := source(printing); ok && known {
		return c.condenseSections(request, []shell.Section{{Commands: printing, Output: request.Text}})
	}
	// Past the agent's limit, the sections' savings would add up to more than it was spared.
	succeeded := request.Exit != nil && *request.Exit == 0
	if request.Agent.Received(len(request.Text), !succeeded) < len(request.Text) {
		return Result{Text: request.Text}
	}
	request.Exit = nil
	return c.condenseSections(request, plan.Sections(request.Text, succeeded))
}

func (c *Condenser) condenseSections(request Request, sections []shell.Section) Result {
	var result Result
	for _, section := range sections {
		if len(result.Text) > 0 && len(section.Output) > 0 {
			result.Text = endLine(result.Text)
		}
		text := section.Output
		if command, ok := source(section.Commands); ok && !IsMarked(text) {
			one := request
			one.Line, one.Text, one.Route, one.Selected = "", text, command.Route, command.Source != ""
			text = c.Condense(one).Text
		}
		result.Text, result.Changed = append(result.Text, text...), result.Changed || len(text) < len(section.Output)
	}
	if !result.Changed {
		result.Text = request.Text
	}
	return result
}

// IsMarked finds wtk's own output, as when the hook is registered twice.
func IsMarked(output []byte) bool {
	output = bytes.TrimSpace(output)
	return bytes.HasPrefix(output[bytes.LastIndexByte(output, '\n')+1:], []byte("[wtk: "))
}

// source gives the command whose filters suit what these have printed. Several
// builds and tests count as a wrapper script, whose filters are chosen from its output.
func source(printing []shell.Command) (shell.Command, bool) {
	several := len(printing) > 1
	unfit := func(c shell.Command) bool {
		return c.SkipReason != "" || several && c.Route.Effect == registry.ReadOnly
	}
	if len(printing) == 0 || slices.ContainsFunc(printing, unfit) {
		return shell.Command{}, false
	}
	last := printing[len(printing)-1]
	if several {
		last.Route.Filter, last.Route.Detect = nil, true
	}
	return last, true
}
