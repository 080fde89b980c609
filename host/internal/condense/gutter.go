package condense

import "strings"

// A file's line is the same line whether it was shown bare, numbered or in a diff.
// What stands before it there is its gutter.

// noLine stands in a view for a line that the view does not hold. No real line equals it.
const noLine = "\n"

// diffMarks names the gutters of a hunk's lines.
var diffMarks = map[string]string{" ": "unchanged", "+": "added", "-": "removed"}

// unnumbered returns what follows each line's number and tab, or nil if no line has one.
func unnumbered(lines []string) []string {
	return view(lines, func(line string) int {
		n := 0
		for n < len(line) && line[n] >= '0' && line[n] <= '9' {
			n++
		}
		if n == 0 || n == len(line) || line[n] != '\t' {
			return 0
		}
		return n + 1
	})
}

// unmarked returns the lines of hunks that have one of the marks, without it, or nil if there are none.
func unmarked(lines []string, marks string) []string {
	inHunk := false
	return view(lines, func(line string) int {
		first := (line + "\n")[0]
		inHunk = strings.HasPrefix(line, "@@ -") || inHunk && (strings.IndexByte(" +-\\", first) >= 0 || HasReference(line))
		if !inHunk || strings.IndexByte(marks, first) < 0 {
			return 0
		}
		return 1
	})
}

// view returns lines without their gutters, and noLine for those that have none. It is nil if none has.
func view(lines []string, gutterSize func(line string) int) (bare []string) {
	for i, line := range lines {
		size := gutterSize(line)
		if size == 0 {
			continue
		}
		if bare == nil {
			bare = make([]string, len(lines))
			for n := range bare {
				bare[n] = noLine
			}
		}
		bare[i] = line[size:]
	}
	return bare
}
