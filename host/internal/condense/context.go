package condense

import (
	"slices"
	"strings"
)

// MaxContext is the most bytes of earlier results that are looked at, counted from the newest.
const MaxContext = 1 << 20

const (
	// recentResults is how many results count as straight before a request, since calls come in parallel.
	recentResults = 3
	// References stop once the model has gone back after maxWentBack of them, if that is a third or more.
	maxWentBack = 3
)

// A known text is an earlier result's lines, with or without their gutters.
type known struct {
	line   string // the shell line, in the spelling of a quote
	lines  []string
	result int // its index in the context
}

// A conversation is what the model has, oldest first.
type conversation struct {
	results []Earlier
	texts   []known
}

func linesOf(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

// viewsOf returns lines as they stand, and as the lines of a file in each form that they hold.
func viewsOf(lines []string) [][]string {
	views := [][]string{unmarked(lines, " +"), unnumbered(lines), lines}
	return slices.DeleteFunc(views, func(view []string) bool { return view == nil })
}

func newConversation(context []Earlier) (c conversation) {
	start, room := len(context), MaxContext
	for ; start > 0 && room >= len(context[start-1].Output); start-- {
		room -= len(context[start-1].Output)
	}
	c.results = context[start:]
	for i, earlier := range c.results {
		line := quote(earlier.Line, len(earlier.Line)+1)
		for _, lines := range viewsOf(linesOf(earlier.Output)) {
			c.texts = append(c.texts, known{line, lines, i})
		}
	}
	return c
}

func (c conversation) overlaps(lines []string) []overlap {
	texts := make([][]string, len(c.texts))
	for i, text := range c.texts {
		texts[i] = text.lines
	}
	return findOverlaps(lines, texts)
}

// before returns the conversation as it was before a result.
func (c conversation) before(result int) conversation {
	first := slices.IndexFunc(c.texts, func(k known) bool { return k.result == result })
	return conversation{c.results[:result], c.texts[:first]}
}

// asksAgain reports whether lines are what a recent result showed only by reference.
func (c conversation) asksAgain(shellLine string, lines []string) bool {
	for i := max(len(c.results)-recentResults, 0); i < len(c.results); i++ {
		recent := c.results[i]
		if !HasReference(recent.Output) {
			continue
		}
		if recent.Line == shellLine {
			return true
		}
		whole, referred := c.before(i).expand(linesOf(recent.Output))
		for _, asked := range viewsOf(lines) {
			isMostlyTheSame := covered(asked, viewsOf(whole))*5 >= len(asked)*4
			if isMostlyTheSame && covered(asked, referred) > 0 {
				return true
			}
		}
	}
	return false
}

// goesBackOften reports whether references were often followed by a recall or the same line again.
func (c conversation) goesBackOften() bool {
	referring, wentBack := 0, 0
	for i, earlier := range c.results {
		if !HasReference(earlier.Output) {
			continue
		}
		referring++
		goesBack := func(later Earlier) bool {
			_, id, recalls := strings.Cut(later.Line, " recall ")
			id, _, _ = strings.Cut(id, " ")
			return later.Line == earlier.Line || recalls && strings.Contains(earlier.Output, " recall "+id+"]")
		}
		if slices.ContainsFunc(c.results[i+1:min(i+1+recentResults, len(c.results))], goesBack) {
			wentBack++
		}
	}
	return wentBack >= maxWentBack && wentBack*3 >= referring
}
