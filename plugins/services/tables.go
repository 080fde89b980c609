package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/table"
)

// tables takes the padding out of each table that has an upper-case heading.
func tables(doc *sdk.Doc) {
	lines := doc.Lines()
	for i := 0; i < len(lines.Text); i++ {
		if isUpperCaseHeading(lines.Text[i]) {
			i += squeezeTable(lines.From(i)) - 1
		}
	}
}

func isUpperCaseHeading(line string) bool {
	startsWithCapital := line != "" && line[0] >= 'A' && line[0] <= 'Z'
	return startsWithCapital && strings.Contains(line, "  ") && strings.ToUpper(line) == line
}

// squeezeTable edits the table that starts lines and ends at a blank line. It returns its length.
func squeezeTable(lines sdk.Span) int {
	n := 1
	for lines.Peek(n) != "" {
		n++
	}
	squeezeRows(lines.Slice(0, n))
	return n
}

// squeezeRows takes the padding out of a heading and its rows.
func squeezeRows(rows sdk.Span) {
	for i, row := range table.Header(rows.Text[0]).Squeeze(slices.Clone(rows.Text)) {
		rows.At(i).Rewrite(row)
	}
}
