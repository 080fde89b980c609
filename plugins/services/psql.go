package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/table"
)

// psql writes tables and expanded records without padding, as its own -A would.
func psql(doc *sdk.Doc) {
	doc.KeepColour() // an escape code can only be data here
	lines := doc.Lines()
	for i := 0; i < len(lines.Text); {
		switch line := lines.Text[i]; {
		case strings.HasPrefix(line, "-[ RECORD "):
			i += psqlRecord(lines.From(i))
		case isPsqlHeading(lines, i):
			i += psqlTable(lines.From(i))
		case isPsqlHeading(lines, i+1) && sdk.Indent(line) > 1 && !sdk.Contains(line, "|", "^"): // a centred title
			lines.At(i).Rewrite(strings.TrimSpace(line))
			i++
		default:
			i++
		}
	}
}

func isPsqlHeading(lines sdk.Span, i int) bool {
	heading, ruler := lines.Peek(i), lines.Peek(i+1)
	if !strings.HasPrefix(heading, " ") || !strings.HasPrefix(ruler, "---") || !sdk.Only(ruler, "-+") {
		return false
	}
	return strings.Contains(ruler, "+") || len(ruler) == len(heading) // other tools draw plain rulers too
}

// psqlTable edits the table that starts lines, and returns its length.
func psqlTable(lines sdk.Span) int {
	bars := strings.Count(lines.Text[1], "+")
	n := deeper(lines.Text[1:], 1, false) + 1
	if bars == 0 {
		lines.At(0).Rewrite(strings.TrimSpace(lines.Text[0]))
		lines.At(1).Rewrite("---")
		return n
	}
	// Only alignment tells a bar inside a value from the table's own.
	for i, line := range lines.Text[:n] {
		if i != 1 && strings.Count(line, "|") != bars {
			return n
		}
	}
	lines.At(0).Rewrite(strings.Join(table.Boxed(lines.Text[0]), "|"))
	lines.At(1).Drop()
	if n > 2 {
		rows := make([]byte, 0, (n-2)*len(lines.Text[2])/2)
		for _, line := range lines.Text[2:n] {
			rows = append(appendPsqlRow(rows, line, len(lines.Text[1])), '\n')
		}
		lines.Slice(2, n).Rewrite(string(rows[:len(rows)-1]))
	}
	return n
}

// appendPsqlRow appends the cells of line. A value that goes on in the next row ends in " +".
func appendPsqlRow(row []byte, line string, width int) []byte {
	for rest, more := line, true; more; {
		var cell string
		cell, rest, more = strings.Cut(rest, "|")
		cell = strings.TrimPrefix(cell, " ")
		// The last cell is padded only if it goes on, so a shorter one may end in a plus of its own.
		goesOn := strings.HasSuffix(cell, "+") && (more || len(line) >= width)
		if goesOn {
			row = append(append(row, strings.TrimRight(cell[:len(cell)-1], " ")...), " +"...)
		} else {
			row = append(row, psqlCell(strings.TrimRight(cell, " "))...)
		}
		if more {
			row = append(row, '|')
		}
	}
	return row
}

// psqlCell trims padding. Only numbers are set to the right, so other leading spaces are data.
func psqlCell(cell string) string {
	if number := cell[sdk.Indent(cell):]; number != cell && (number == "NaN" || isNumeric(number)) {
		return number
	}
	return cell
}

func isNumeric(text string) bool {
	for i := range len(text) {
		if c := text[i]; (c < '+' || c > '9' || c == '/') && c != 'e' && c != '$' {
			return false
		}
	}
	return true
}

func psqlRecord(lines sdk.Span) int {
	lines.At(0).Rewrite(strings.TrimRight(lines.Text[0], "-+"))
	n := 1
	for ; n < len(lines.Text); n++ {
		name, value, ok := strings.Cut(lines.Text[n], " | ")
		if !ok {
			break
		}
		lines.At(n).Rewrite(strings.TrimRight(name, " ") + "|" + value)
	}
	return n
}
