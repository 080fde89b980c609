package stats

import (
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/transcript"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/stats/spool"
)

// A replay is the state of one log as it is read.
type replay struct {
	*scan
	session *Session
	agent   condense.Agent
	turns   turnCounter
	context modelContext
}

func (r *replay) take(entry transcript.Entry) {
	counts := !entry.Repeated && !entry.Time.Before(r.since)
	switch {
	case entry.Kind != transcript.ShellCall:
		if r.context.step(entry.Kind); counts || entry.Kind == transcript.Compaction {
			r.turns.step(entry)
		}
	case counts:
		o := r.call(entry.Call)
		r.turns.call(entry, o.line, o.saved)
		r.session.Usage.add(o)
		r.session.Last = entry.Time
		r.count(o)
	default:
		r.context.add(entry.Line, entry.Received)
	}
}

// call gives an output to the condenser as the agent's hook would have.
func (r *replay) call(call transcript.Call) outcome {
	o := outcome{line: r.lines.describe(call), session: r.session, cut: call.Cut}
	o.line.viaWtk = o.line.viaWtk || call.Rewritten && r.hooked[r.agent.Name]
	o.received = spool.Tokens(len(call.Received))
	request := condense.Request{Line: call.Line, Exit: call.Exit, Agent: r.agent}
	text, shown := call.Output, call.Received
	replays := !o.line.viaWtk && !o.cut // the others are condensed only to learn their blocks
	if replays {
		request.Context = r.context.source()
	} else if o.line.viaWtk {
		text, _ = cutMarker(text)
		request.Line = o.line.withoutWtk()
	}
	request.Text = []byte(text)
	result := r.Condenser.Condense(request)
	if o.changed = replays && result.Changed; o.changed {
		var size int
		shown, size = r.received(call, string(result.Text))
		o.saved = o.received - spool.Tokens(size)
		o.referred = max(0, min(o.saved, spool.Tokens(result.Event.ReferredBytes)))
	}
	if replays && result.FilterFailed {
		r.problems.FilterFailures++
	}
	o.pieces = o.line.pieces(text, result.Blocks, o.received)
	r.context.add(call.Line, shown)
	return o
}

// received returns how many bytes the model would have got of a condensed
// output, and their text unless the agent would have cut it.
func (r *replay) received(call transcript.Call, condensed string) (text string, size int) {
	if !strings.HasSuffix(call.Received, "\n") { // some agents drop the last line end
		condensed = strings.TrimSuffix(condensed, "\n")
	}
	size = r.agent.Received(len(condensed), failed(call))
	got := len(call.Received)
	wasCut := got < len(strings.TrimSpace(call.Output))
	// Where the log shows what the agent let through, that outranks the default limit.
	switch overLimit := size < len(condensed); {
	case len(condensed) <= got:
		return condensed, len(condensed)
	case wasCut && (overLimit || !r.agent.Previewed):
		return "", got
	case overLimit:
		return "", size
	}
	return condensed, size
}

func failed(call transcript.Call) bool { return call.Exit != nil && *call.Exit != 0 }
