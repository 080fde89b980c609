// Command terminal condenses the output of any program. It knows only what
// terminals do: colour, redrawn progress frames, padding and repetition.
package main

import (
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

var filter = sdk.ByName(map[string]sdk.Filter{"terminal": terminal, "phpstan": terminal, "pint": terminal})

func main() { sdk.Main(filter) }

// A run is folded only if that saves more than the count and the marker cost.
const (
	minRepeats       = 3
	minRepeatedBytes = 120
)

func terminal(in sdk.Input, out *sdk.Output) {
	lines := visibleLines(in.Text)
	for len(lines) > 0 {
		line, n := lines[0], 1
		for n < len(lines) && lines[n] == line {
			n++
		}
		switch {
		case line == "":
			out.Line()
		case n >= minRepeats && (n-1)*(len(line)+1) >= minRepeatedBytes && !mayBeDiff(line):
			out.Line(line, " (", strconv.Itoa(n), " times)")
			out.Hide(n-1, "repeated lines")
		default:
			out.Lines(lines[:n])
		}
		lines = lines[n:]
	}
}

// mayBeDiff spots lines whose trailing space may be the very difference reported.
func mayBeDiff(line string) bool {
	line = line[sdk.Indent(line):]
	return line != "" && strings.IndexByte("+-<>", line[0]) >= 0
}

func trimPadding(line string) string {
	if mayBeDiff(line) {
		return line
	}
	return strings.TrimRight(line, " \t")
}
