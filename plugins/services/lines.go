package main

import "github.com/wtk-project/wtk/sdk"

// dropIfBlank drops line i if there is one and it is empty. A filter drops only
// the blank lines beside its tool's own, since any other may be part of a value.
func dropIfBlank(lines sdk.Span, i int) {
	if i >= 0 && i < len(lines.Text) && lines.Text[i] == "" {
		lines.At(i).Drop()
	}
}

// deeper counts the first line and those after it that are indented at least so far.
func deeper(lines []string, indent int, orEmpty bool) int {
	n := 1
	for n < len(lines) && (sdk.Indent(lines[n]) >= indent || orEmpty && lines[n] == "") {
		n++
	}
	return n
}
