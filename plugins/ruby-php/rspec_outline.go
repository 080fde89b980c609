package main

import (
	"slices"
	"strconv"

	"github.com/wtk-project/wtk/sdk"
)

// manyPending is where pending examples stop being news.
const manyPending = 10

// hidePending hides the pending examples that have only a reason and a place, if there are many.
func hidePending(lines sdk.Span) {
	start := slices.Index(lines.Text, pendingHeading)
	if start < 0 {
		return
	}
	lines.At(start).Rewrite("Pending:", pendingHeading)
	var plain []sdk.Span
	at, entries := start+1, 0
	for ; sdk.Indent(lines.Peek(at)) > 0; at, entries = entryEnd(lines, at), entries+1 {
		entry := lines.Slice(at, entryEnd(lines, at))
		if len(entry.Text) == 3 && sdk.Scan(entry.Text[0], "  %d) %s") && sdk.Scan(entry.Text[1], "%_# %s") &&
			sdk.Scan(entry.Text[2], "%_# %s:%d") {
			plain = append(plain, entry)
		}
	}
	if len(plain) <= manyPending {
		return
	}
	for _, entry := range plain {
		entry.Hide("pending examples")
	}
	if len(plain) == entries && sdk.HasPrefix(lines.Peek(at), "Failures:", "Finished in ") {
		lines.At(start).Drop()
	}
}

// hideExampleTree hides the documentation format's outline, whose failures are
// described in full after it. Nothing marks a passing example, so the outline
// is trusted only if it has as many leaves as the summary has examples.
func hideExampleTree(lines sdk.Span, examples string) {
	end := slices.IndexFunc(lines.Text, func(line string) bool {
		return line == pendingHeading || line == "Failures:" || sdk.HasPrefix(line, "Finished in ")
	})
	if end < 0 || strconv.Itoa(countLeaves(lines.Text[:end])) != examples {
		return
	}
	for i, line := range lines.Text[:end] {
		topGroup := i > 0 && lines.Text[i-1] == "" && sdk.Indent(lines.Text[i+1]) == 2
		switch {
		case sdk.Blank(line):
			lines.At(i).Drop()
		case sdk.Contains(line, ": ") && !sdk.HasSuffix(line, ")"): // more likely a message that was printed
		case topGroup || sdk.Indent(line) > 0:
			lines.At(i).Hide("example names")
		}
	}
}

// countLeaves counts the innermost indented lines, or gives -1 if the
// indentation is not that of an outline.
func countLeaves(lines []string) int {
	leaves, depth := 0, 0
	for _, line := range lines {
		indent := sdk.Indent(line)
		switch {
		case indent == 0 || indent == len(line):
			continue
		case indent%2 == 1 || indent > depth+2:
			return -1
		case indent <= depth || depth == 0:
			leaves++
		}
		depth = indent
	}
	return leaves
}
