package hook

import (
	"slices"
	"sync"

	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/hook/shell"
	"github.com/wtk-project/wtk/host/internal/stats/spool"
)

// After condenses the output of a line that has run. It gives nil if the output
// is to stay as it is. exit is nil if the status is not known.
func (h Host) After(call Call, output []byte, exit *int) []byte {
	condenser := h.Condenser(call.Dir)
	defer condenser.Close()
	// The user's own rule for a command comes after that command's filter, but before a guess from the content.
	hasFilter := sync.OnceValue(func() bool {
		pipelines := shell.Planner{Catalog: condenser.Catalog}.Pipelines(call.Line)
		return slices.ContainsFunc(pipelines, func(p shell.Pipeline) bool { return p.Route.Condenses() })
	})
	if shown := h.shellResult(call, output, exit, func() bool { return !hasFilter() }); shown != nil {
		return shown
	}
	result := condenser.Condense(condense.Request{
		Text: output, Line: call.Line, Exit: exit, Agent: call.Agent, Context: call.Context,
		Event: spool.Event{Kind: spool.After, Project: call.Dir, Conversation: call.Conversation},
	})
	if result.Changed {
		return append([]byte{}, result.Text...) // not nil, though it may be empty
	}
	return h.shellResult(call, output, exit, hasFilter)
}
