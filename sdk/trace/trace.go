// Package trace recognises the stack frames of Node, Deno, Bun, Python, the
// JVM, .NET, Ruby, PHP, Go and Rust, and tells a project's frames from those of
// its libraries and runtime. A frame counts as the project's unless it is known
// not to be. Lines must be free of colour codes.
package trace

import (
	"github.com/wtk-project/wtk/sdk"
)

// Hidden is the kind under which Fold counts the lines that it removes.
const Hidden = "library frames"

// A Frame is one call in a stack trace.
type Frame struct {
	Lines   int  // how many lines it takes: Python, Go and Rust use several
	Library bool // it is in a dependency or the runtime
}

// A Reader reads the frames of one output. JVM and .NET frames give no path, so
// it judges them by package, and takes a package that holds one of the output's
// tests for the project's: the project may itself be a well-known library.
type Reader struct {
	unread []string // the output, until it has been searched for tests
	own    []string // the entries of libraryPackages that hold tests
}

// NewReader returns a Reader for the frames among lines.
func NewReader(lines []string) *Reader { return &Reader{unread: lines} }

// First reports whether a frame starts at lines[0], and describes it. It knows
// nothing of the rest of the output; prefer a Reader for JVM and .NET frames.
func First(lines []string) (Frame, bool) { return new(Reader).First(lines) }

// First reports whether a frame starts at lines[0], and describes it.
func (r *Reader) First(lines []string) (Frame, bool) {
	if len(lines) == 0 {
		return Frame{}, false
	}
	// Every line comes here, and under Wasm a call costs more than these checks.
	text := lines[0][sdk.Indent(lines[0]):]
	for text != "" && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	switch {
	case text == "":
		return Frame{}, false
	case text[len(text)-1] > '9' && text[0] > '9' && text[0] != 'a' && text[0] != 'F' && text[0] != 'c':
		return Frame{}, false // a frame ends in a digit, a bracket or a quote, unless it starts as few do
	case sdk.HasPrefix(text, `File "`):
		return python(text, lines)
	case text[0] >= '0' && text[0] <= '9':
		if frame, ok := rust(text, lines); ok {
			return frame, true
		}
	}
	if len(lines) > 1 && (text[len(text)-1] == ')' || sdk.HasPrefix(text, "created by ")) {
		if frame, ok := golang(text, lines); ok {
			return frame, true
		}
	}
	if library, ok := r.oneLine(text); ok {
		return Frame{Lines: 1, Library: library}, true
	}
	return Frame{}, false
}

// IsLibrary reports whether line, taken alone, is a library or runtime frame.
func IsLibrary(line string) bool {
	frame, _ := First([]string{line})
	return frame.Library
}

// Fold gives lines without their library frames, and counts those in out. A
// stack with no frame of the project keeps its innermost one, which is then
// the only clue to where the error arose.
func Fold(lines []string, out *sdk.Output) []string {
	kept, r := make([]string, 0, len(lines)), NewReader(lines)
	for len(lines) > 0 {
		before := len(kept)
		var innermost []string
		hidden := 0
		for frame, ok := r.First(lines); ok; frame, ok = r.First(lines) {
			if frame.Library {
				hidden += frame.Lines
				if innermost == nil || listsInnermostLast(lines[0]) {
					innermost = lines[:frame.Lines]
				}
			} else {
				kept = append(kept, lines[:frame.Lines]...)
			}
			lines = lines[frame.Lines:]
		}
		if len(kept) == before {
			kept, hidden = append(kept, innermost...), hidden-len(innermost)
		}
		out.Hide(hidden, Hidden)
		if len(lines) > 0 {
			kept, lines = append(kept, lines[0]), lines[1:]
		}
	}
	return kept
}
