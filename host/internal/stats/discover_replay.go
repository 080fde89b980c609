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
	shown, result := call.Received, condense.Result{}
	if !o.line.viaWtk && !o.cut && call.Output != "" {
		text := []byte(call.Output)
		lostLineEnd := !strings.HasSuffix(call.Output, "\n") // some agents drop it
		if lostLineEnd {
			text = append(text, '\n')
		}
		result = r.Condenser.Condense(condense.Request{
			Text: text, Line: call.Line, Exit: call.Exit, Agent: r.agent, Context: r.context.source(),
		})
		if o.changed = result.Changed; o.changed {
			if shown = string(result.Text); lostLineEnd {
				shown = strings.TrimSuffix(shown, "\n")
			}
			shown = shown[:r.received(call, len(shown))]
			o.saved = o.received - spool.Tokens(len(shown))
			o.referred = max(0, min(o.saved, spool.Tokens(result.Event.ReferredBytes)))
		}
		if result.FilterFailed {
			r.problems.FilterFailures++
		}
	}
	o.measure(call, result)
	r.context.add(call.Line, shown)
	return o
}

// received returns how many bytes the model would have got of a condensed output.
// The log shows the limit that was in force, if the raw output went past it.
func (r *replay) received(call transcript.Call, size int) int {
	limits := r.agent.Limits
	if got := len(call.Received); got > limits.Received(got, failed(call)) {
		return min(size, got) // the user has raised the limit
	}
	if wasCut := len(call.Received) < len(strings.TrimSpace(call.Output)); wasCut && !limits.Previewed {
		size = min(size, len(call.Received))
	}
	return limits.Received(size, failed(call))
}

func failed(call transcript.Call) bool { return call.Exit != nil && *call.Exit != 0 }
