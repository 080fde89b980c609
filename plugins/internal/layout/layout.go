// Package layout says the same in fewer tokens. Each layout has an inverse, and
// applies only if the inverse gives back the original lines.
package layout

import "slices"

// A Layout is a shorter way to write some lines, and the way back.
type Layout struct {
	shorten, expand func(lines []string) []string
}

// Apply returns the shorter form of lines, or lines itself if that form could be misread.
func (l Layout) Apply(lines []string) []string {
	shorter := l.shorten(lines)
	if slices.Equal(shorter, lines) || !slices.Equal(l.expand(shorter), lines) {
		return lines
	}
	return shorter
}

// Undo returns the lines that a changed result of Apply was made from.
func (l Layout) Undo(lines []string) []string { return l.expand(lines) }

// leadingDigits counts the digits that start text.
func leadingDigits(text string) int {
	n := 0
	for n < len(text) && text[n] >= '0' && text[n] <= '9' {
		n++
	}
	return n
}

// isIndented reports whether lines has a line at i that starts with a space.
func isIndented(lines []string, i int) bool {
	return i < len(lines) && lines[i] != "" && lines[i][0] == ' '
}
