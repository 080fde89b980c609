package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/table"
)

// psql writes tables and expanded records without padding, as its own -A would.
func psql(in sdk.Input, out *sdk.Output) {
	lines := sdk.Lines(in.Text) // an escape code can only be data here
	for i := 0; i < len(lines); {
		switch line := lines[i]; {
		case strings.HasPrefix(line, "-[ RECORD "):
			i += psqlRecord(lines[i:], out)
		case psqlHeading(lines, i):
			i += psqlTable(lines[i:], out)
		case psqlHeading(lines, i+1) && sdk.Indent(line) > 1 && !sdk.Contains(line, "|", "^"): // a centred title
			out.Line(strings.TrimSpace(line))
			i++
		default:
			out.Line(line)
			i++
		}
	}
}

func psqlHeading(lines []string, i int) bool {
	return strings.HasPrefix(at(lines, i), " ") && strings.HasPrefix(at(lines, i+1), "---") && sdk.Only(lines[i+1], "-+")
}

// psqlTable writes the table that starts lines, and counts the lines that it took.
func psqlTable(lines []string, out *sdk.Output) int {
	bars := strings.Count(lines[1], "+")
	n := deeper(lines[1:], 1, false) + 1
	if bars == 0 {
		out.Line(strings.TrimSpace(lines[0]))
		out.Line("---")
		out.Lines(lines[2:n])
		return n
	}
	// Only alignment tells a bar or a line break inside a value from the table's own.
	for i, line := range lines[:n] {
		if i != 1 && (strings.Count(line, "|") != bars || strings.Count(line, " | ") != bars || strings.HasSuffix(line, "+")) {
			out.Lines(lines[:n])
			return n
		}
	}
	out.Line(strings.Join(table.Boxed(lines[0]), "|"))
	for _, line := range lines[2:n] {
		separator := ""
		for cell := range strings.SplitSeq(line[1:], " | ") {
			out.Text(separator, psqlCell(cell))
			separator = "|"
		}
		out.Line()
	}
	return n
}

// psqlCell trims padding. Only numbers are set to the right, so other leading spaces are data.
func psqlCell(cell string) string {
	if number := strings.TrimLeft(cell, " "); number == "NaN" || sdk.Only(number, "0123456789.,-+e$") {
		return number
	}
	return strings.TrimRight(cell, " ")
}

func psqlRecord(lines []string, out *sdk.Output) int {
	out.Line(strings.TrimRight(lines[0], "-+"))
	n := 1
	for ; n < len(lines); n++ {
		name, value, ok := strings.Cut(lines[n], " | ")
		if !ok {
			break
		}
		out.Line(strings.TrimRight(name, " "), "|", value)
	}
	return n
}
