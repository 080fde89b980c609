package stats

import (
	"github.com/wtk-project/wtk/host/internal/agent/transcript"
	"github.com/wtk-project/wtk/host/internal/condense"
)

// A modelContext is the shell results that a hook would know the model to have.
type modelContext struct {
	window  int // how many of the newest tool results count; 0 if the hook cannot tell
	results []numberedResult
	size    int
	// seen counts the results of every tool, and beforeTurn those before this turn.
	// Parallel calls do not refer to each other.
	seen, beforeTurn int
}

type numberedResult struct {
	condense.Earlier
	number int // how many tool results came before it
}

// step takes any entry but a shell call.
func (c *modelContext) step(kind transcript.Kind) {
	switch kind {
	case transcript.Turn:
		c.beforeTurn = c.seen
	case transcript.OtherCall:
		c.seen++
	case transcript.Compaction:
		c.results, c.size = nil, 0
	}
}

func (c *modelContext) add(line, output string) {
	c.results = append(c.results, numberedResult{condense.Earlier{Line: line, Output: output}, c.seen})
	c.seen, c.size = c.seen+1, c.size+len(line)+len(output)
	for c.size > condense.MaxContext {
		c.size, c.results = c.size-len(c.results[0].Line)-len(c.results[0].Output), c.results[1:]
	}
}

// source returns the Context of a request.
func (c *modelContext) source() func() []condense.Earlier {
	if c.window == 0 {
		return nil
	}
	return func() (earlier []condense.Earlier) {
		for _, result := range c.results {
			if age := c.beforeTurn - result.number; age > 0 && age <= c.window {
				earlier = append(earlier, result.Earlier)
			}
		}
		return earlier
	}
}
