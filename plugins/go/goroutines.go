package main

import (
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// foldGoroutines shows once, with a count, the goroutines of a dump that are in
// the same state and calls. Each call must already be on one line.
func foldGoroutines(lines sdk.Span) {
	type first struct{ at, others int }
	var firsts []first
	seen := map[string]int{}
	for i := 0; i < len(lines.Text); {
		size, key := readGoroutine(lines.Text[i:])
		at, known := seen[key]
		switch {
		case key == "":
			if len(seen) > 0 && lines.Text[i] != "" { // the dump is over
				seen = map[string]int{}
			}
		case !known:
			seen[key], firsts = len(firsts), append(firsts, first{at: i})
		default:
			firsts[at].others++
			lines.Slice(i, i+size).Hide("identical goroutines")
			dropBlankAbove(lines, i)
		}
		i += size
	}
	for _, f := range firsts {
		if f.others > 0 {
			lines.At(f.at).Rewrite(strings.Replace(lines.Text[f.at], " [", " and "+strconv.Itoa(f.others)+" more [", 1))
		}
	}
}

// readGoroutine measures the goroutine that starts lines, and gives its state
// and calls as a key. Any other line has a size of 1 and no key.
func readGoroutine(lines []string) (size int, key string) {
	size = 1
	if !isGoroutineHeading(lines[0]) {
		return size, ""
	}
	for size < len(lines) && isFoldedCall(lines[size]) {
		size++
	}
	_, state, found := strings.Cut(lines[0], " [")
	if !found || size == 1 {
		return 1, ""
	}
	state, _, _ = strings.Cut(strings.TrimSuffix(state, "]:"), ", ") // without the minutes that it has waited
	return size, state + "\n" + strings.Join(lines[1:size], "\n")
}

// isFoldedCall recognises "FUNCTION FILE:LINE" and "created by FUNCTION FILE:LINE".
func isFoldedCall(line string) bool {
	return sdk.Indent(line) == 0 && sdk.Scan(strings.TrimPrefix(line, "created by "), "%w %s.go:%d")
}
