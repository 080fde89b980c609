package main

import (
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// foldGoroutines shows once, with a count, the goroutines of a dump that are in
// the same state and calls. Each call must already be on one line.
func foldGoroutines(lines []string, out *sdk.Output) []string {
	type first struct {
		at, others int
		heading    string
	}
	kept := lines[:0]
	seen := map[string]*first{}
	for len(lines) > 0 {
		size, key := readGoroutine(lines)
		f := seen[key]
		switch {
		case key == "":
			if len(seen) > 0 && lines[0] != "" { // the dump is over
				clear(seen)
			}
			kept = append(kept, lines[0])
		case f == nil:
			seen[key] = &first{at: len(kept), heading: lines[0]}
			kept = append(kept, lines[:size]...)
		default:
			f.others++
			kept[f.at] = strings.Replace(f.heading, " [", " and "+strconv.Itoa(f.others)+" more [", 1)
			kept = trimBlank(kept)
			out.Hide(size, "identical goroutines")
		}
		lines = lines[size:]
	}
	return kept
}

// readGoroutine measures the goroutine that starts lines, and gives its state
// and calls as a key. Any other line has a size of 1 and no key.
func readGoroutine(lines []string) (size int, key string) {
	size = 1
	if !isGoroutineHeading(lines[0]) {
		return size, ""
	}
	for size < len(lines) && sdk.Indent(lines[size]) == 0 && sdk.Scan(lines[size], "%w %s.go:%d") {
		size++
	}
	_, state, found := strings.Cut(lines[0], " [")
	if !found || size == 1 {
		return 1, ""
	}
	return size, state + "\n" + strings.Join(lines[1:size], "\n")
}
