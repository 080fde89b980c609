package hook

import (
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/stats/spool"
)

// After condenses the output of a line that has run. It gives nil if the output
// is to stay as it is. exit is nil if the status is not known.
func (h Host) After(call Call, output []byte, exit *int) []byte {
	condenser := h.Condenser(call.Dir)
	defer condenser.Close()
	result := condenser.Condense(condense.Request{
		Text: output, Line: call.Line, Exit: exit, Agent: call.Agent, Context: call.Context,
		Event: spool.Event{Kind: spool.After, Project: call.Dir, Conversation: call.Conversation},
	})
	switch {
	case result.Changed:
		return append([]byte{}, result.Text...) // not nil, though it may be empty
	case condense.IsMarked(output):
		return nil
	}
	return h.shellResult(call, output, exit)
}
