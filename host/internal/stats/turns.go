package stats

import (
	"slices"
	"strings"
	"time"

	"github.com/wtk-project/wtk/host/internal/agent/transcript"
	"github.com/wtk-project/wtk/host/internal/stats/report"
)

// Turns sets a saving against all that the model read. At each turn the model reads the
// whole conversation again, so a result counts once for each turn until the next compaction.
type Turns struct {
	Count int64 `json:"turns"`
	// Input is the provider's own count over all turns, cached tokens too. It is 0 if the log does not tell.
	Input int64 `json:"model_input_tokens"`
	// InputSaved estimates by how much wtk lowers Input, and InputPct is that as a share of the input without wtk.
	InputSaved int64   `json:"model_input_saved"`
	InputPct   float64 `json:"model_input_saved_pct"`
	// Recalls counts the turns that only ran `wtk recall`, and Reruns those that
	// only ran the last command again to see other lines. RepeatInput is the input that they caused.
	Recalls     int64 `json:"recall_turns"`
	Reruns      int64 `json:"rerun_turns"`
	RepeatInput int64 `json:"repeat_input_tokens"`
}

func (t *Turns) add(other Turns) {
	t.Count, t.Input, t.InputSaved = t.Count+other.Count, t.Input+other.Input, t.InputSaved+other.InputSaved
	t.Recalls, t.Reruns, t.RepeatInput = t.Recalls+other.Recalls, t.Reruns+other.Reruns, t.RepeatInput+other.RepeatInput
}

// setShare works out InputPct, given the input without wtk.
func (t *Turns) setShare(inputWithout int64) { t.InputPct = report.Share(t.InputSaved, inputWithout) }

// A turnCounter follows the turns of one log.
type turnCounter struct {
	turns   Turns
	results []loggedResult
	dropped int // how many of the results the model has lost

	input          int64       // of the latest turn
	calls, earlier []shellCall // of this turn and of the one before
	otherTool      bool        // this turn called one
}

// A loggedResult is a shell result in a conversation.
type loggedResult struct {
	time  time.Time
	saved int64 // tokens
	// reads is the number of turns that read it. Until it is dropped, it is minus the number of turns before it.
	reads int64
}

type shellCall struct {
	lineInfo
	text    string
	partial bool // the model got only some of the output
}

// step takes any entry but a shell call.
func (c *turnCounter) step(entry transcript.Entry) {
	switch entry.Kind {
	case transcript.Turn:
		c.endTurn()
		c.turns.Count++
	case transcript.Usage:
		c.input, c.turns.Input = entry.InputTokens, c.turns.Input+entry.InputTokens
	case transcript.OtherCall:
		c.otherTool = true
	case transcript.Compaction:
		c.dropResults()
	}
}

// call takes a shell call, and the tokens that wtk saves on its result.
func (c *turnCounter) call(entry transcript.Entry, line lineInfo, saved int64) {
	piped := slices.ContainsFunc(line.producers, func(p producer) bool { return len(p.Through) > 0 })
	partial := piped || line.viaWtk || entry.Cut || len(entry.Received) < len(entry.Output)
	c.calls = append(c.calls, shellCall{line, entry.Line, partial})
	c.results = append(c.results, loggedResult{entry.Time, saved, -c.turns.Count})
}

// end must follow the last entry.
func (c *turnCounter) end() {
	c.endTurn()
	c.dropResults()
}

// total returns the account of a log that has ended.
func (c *turnCounter) total() Turns {
	turns := c.turns
	for _, result := range c.results {
		turns.InputSaved += result.saved * result.reads
	}
	if turns.Input == 0 {
		turns.InputSaved = 0 // there is nothing to set it against
	}
	return turns
}

func (c *turnCounter) dropResults() {
	for ; c.dropped < len(c.results); c.dropped++ {
		c.results[c.dropped].reads += c.turns.Count
	}
}

func (c *turnCounter) endTurn() {
	only := func(is func(shellCall) bool) bool {
		isNot := func(call shellCall) bool { return !is(call) }
		return len(c.calls) > 0 && !c.otherTool && !slices.ContainsFunc(c.calls, isNot)
	}
	switch {
	case only(shellCall.isRecall):
		c.turns.Recalls, c.turns.RepeatInput = c.turns.Recalls+1, c.turns.RepeatInput+c.input
	case only(func(call shellCall) bool { return slices.ContainsFunc(c.earlier, call.showsMoreOf) }):
		c.turns.Reruns, c.turns.RepeatInput = c.turns.Reruns+1, c.turns.RepeatInput+c.input
	}
	if c.earlier = c.calls; c.otherTool {
		c.earlier = nil // it may have edited a file, and then a second run is news
	}
	c.calls, c.otherTool = nil, false
}

func (s shellCall) isRecall() bool {
	return len(s.producers) > 0 && !slices.ContainsFunc(s.producers, func(p producer) bool { return !p.recall })
}

// showsMoreOf reports whether the call runs the same commands as an earlier one whose output
// was shown in part, with another end to the line. Paging through a file does not count.
func (s shellCall) showsMoreOf(earlier shellCall) bool {
	same := func(a, b producer) bool { return !a.verbatim && slices.Equal(a.Route.Args, b.Route.Args) }
	if !earlier.partial || s.text == earlier.text || len(s.producers) == 0 {
		return false
	}
	return slices.EqualFunc(s.producers, earlier.producers, same) && strings.HasSuffix(earlier.setup(), s.setup())
}

// setup returns the part of the line before its first producer, such as a cd or an edit.
func (s shellCall) setup() string {
	before, _, _ := strings.Cut(s.text, s.producers[0].Route.Args[0])
	if at := strings.LastIndexAny(before, ";&\n"); at >= 0 {
		return before[:at+1]
	}
	return ""
}
