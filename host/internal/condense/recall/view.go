package recall

import (
	"bytes"
	"regexp"
)

// A View picks the lines of an original to print. The zero View picks those
// that were not shown; any other looks at the whole original.
type View struct {
	Full  bool
	Grep  *regexp.Regexp
	From  int // the first line, counted from 1
	Lines int // how many at most
}

// Apply gives the picked lines, exactly as they were printed.
func (v View) Apply(original, shown []byte) []byte {
	var inView map[string]int
	if v == (View{}) {
		inView = countLines(shown)
	}
	var picked []byte
	number, count := 0, 0
	for line := range bytes.Lines(original) {
		number++
		if key := unpadded(line); inView[key] > 0 {
			inView[key]--
			continue
		}
		if number < v.From || v.Grep != nil && !v.Grep.Match(bytes.TrimRight(line, "\r\n")) {
			continue
		}
		picked = append(picked, line...)
		if count++; count == v.Lines {
			break
		}
	}
	return picked
}

func countLines(text []byte) map[string]int {
	counts := map[string]int{}
	for line := range bytes.Lines(text) {
		counts[unpadded(line)]++
	}
	return counts
}

// unpadded lets a line count as shown if it only lost white space.
func unpadded(line []byte) string { return string(bytes.Join(bytes.Fields(line), nil)) }
