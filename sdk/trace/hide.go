package trace

import "github.com/wtk-project/wtk/sdk"

// Recursion is the kind under which Hide counts the frames of a call that recurs.
const Recursion = "recursive calls"

// Hide hides the library frames among lines, and the frames of one line that
// their stack has already shown twice. A stack with no frame of the project
// keeps its innermost one, which is then the only clue to where the error arose.
func Hide(lines sdk.Span) {
	r := NewReader(lines.Text)
	var stack []Frame
	for i := 0; i < len(lines.Text); i++ {
		start := i
		for frame, ok := r.First(lines.Text[i:]); ok; frame, ok = r.First(lines.Text[i:]) {
			stack, i = append(stack, frame), i+frame.Lines
		}
		if len(stack) > 0 {
			hideInStack(lines.Slice(start, i), stack)
			stack = stack[:0]
		}
	}
}

func hideInStack(lines sdk.Span, stack []Frame) {
	clue := 0
	if listsInnermostLast(lines.Text[0]) {
		clue = len(stack) - 1
	}
	for _, frame := range stack {
		if !frame.Library {
			clue = -1
		}
	}
	var shown map[string]int
	if len(stack) >= deepStack {
		shown = map[string]int{}
	}
	at := 0
	for i, frame := range stack {
		switch {
		case frame.Library && i != clue:
			lines.Slice(at, at+frame.Lines).Hide(Hidden)
		case frame.Lines == 1 && shown != nil:
			if shown[lines.Text[at]]++; shown[lines.Text[at]] > mostShown {
				lines.At(at).Hide(Recursion)
			}
		}
		at += frame.Lines
	}
}

const (
	deepStack = 8 // frames, below which recursion is not looked for
	mostShown = 2 // times that a stack shows one frame
)

// listsInnermostLast reports whether a stack that starts with line is Python's.
func listsInnermostLast(line string) bool {
	return sdk.HasPrefix(line[sdk.Indent(line):], `File "`)
}
