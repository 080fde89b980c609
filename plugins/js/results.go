package main

import (
	"math"

	"github.com/wtk-project/wtk/sdk"
)

// A role is what a line does in a runner's indented list of results.
type role uint8

const (
	other    role = iota
	passed        // a passing test
	skipped       // a test that did not run
	repeated      // a failure that is told in full further down
	suite         // a suite's name, if results are listed straight under it
)

// manySkipped is where skipped tests stop being news: a run of one test by name skips all the others.
const manySkipped = 10

// foldResults removes the results that need no attention, and the suites that this leaves empty.
func foldResults(lines []string, roles []role, out report) []string {
	skips := 0
	for _, r := range roles {
		if r == skipped {
			skips++
		}
	}
	// Going up from the end, it is known what each suite still holds.
	first, keptIndent, goneIndent, childIndent := len(lines), 0, math.MaxInt, -1
	for i := len(lines) - 1; i >= 0; i-- {
		line, indent := lines[i], sdk.Indent(lines[i])
		emptied := childIndent == indent+2 && min(keptIndent, goneIndent) <= indent
		switch r := roles[i]; {
		case r == passed, r == suite && emptied:
			out.Hide(1, passingTests)
		case r == skipped && skips > manySkipped:
			out.Hide(1, "skipped tests")
		case r != repeated:
			first--
			lines[first], keptIndent, goneIndent, childIndent = line, indent, math.MaxInt, -1
			continue
		}
		goneIndent, childIndent = min(goneIndent, indent), indent
	}
	return lines[first:]
}
