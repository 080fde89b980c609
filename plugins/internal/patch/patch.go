// Package patch condenses unified diffs. It shortens file headers and hides
// large lockfile changes; every other hunk stays byte for byte.
package patch

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// Read returns the lines of output that holds source text. A CR stays, and so do escape
// codes unless the tool itself coloured its output.
func Read(doc *sdk.Doc) sdk.Span {
	doc.KeepCR()
	if !isColoured(doc.Text) {
		doc.KeepColour()
	}
	return doc.Lines()
}

// isColoured relies on no line of a plain diff starting with an escape code.
func isColoured(text string) bool {
	return strings.IndexByte(text, '\x1b') >= 0 && (strings.HasPrefix(text, "\x1b[") || strings.Contains(text, "\n\x1b["))
}

// Condense edits every diff and diffstat in doc.
func Condense(doc *sdk.Doc) {
	lines := Read(doc)
	for i := 0; i < len(lines.Text); {
		i += Step(lines.From(i), doc.Input)
	}
}

// Step edits what starts lines, which is a file's header, a hunk, a diffstat or
// any other line, and returns its length.
func Step(lines sdk.Span, in sdk.Input) int {
	if path, n := gitHeader(lines); n > 0 {
		return n + hideLockfile(path, lines.From(n), in)
	}
	if h := readHunk(lines.Text); h.size > 0 {
		return h.size
	}
	return Stat(lines)
}

func bare(line string) string { return strings.TrimRight(line, "\r") }
