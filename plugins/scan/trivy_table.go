package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// condenseTable writes each row of the boxed table that starts lines on one line, and returns
// how many lines it has dealt with. A cell that is merged with the one above gets its value.
func condenseTable(lines sdk.Span) (size int) {
	columns := strings.Count(lines.Text[0], "┬") + 1
	cells := make([]string, columns)
	for start := 0; ; {
		end, linked := start+1, false
		for ; isTableRow(lines.Peek(end), columns); end++ {
			for i, text := range strings.Split(strings.Trim(lines.Text[end], bar), bar) {
				if text = strings.TrimSpace(text); strings.HasPrefix(text, advisoryLinks) {
					linked = true
				} else if cells[i] == "" || text == "" {
					cells[i] += text
				} else {
					cells[i] += " " + text
				}
			}
		}
		ruler := strings.FieldsFunc(lines.Peek(end), isJunction)
		if end == start+1 || len(ruler) != columns || !isTableRuler(lines.Text[end]) {
			return max(start, 1)
		}
		lines.At(start).Drop()
		if row := lines.Slice(start+1, end); linked {
			row.Shorten(strings.Join(cells, " | "), "links")
		} else {
			row.Rewrite(strings.Join(cells, " | "))
		}
		if sdk.HasPrefix(lines.Text[end], "└") {
			lines.At(end).Drop()
			return end + 1
		}
		for i, segment := range ruler {
			if segment[0] != ' ' {
				cells[i] = ""
			}
		}
		start = end
	}
}

const bar = "│"

func isTableRow(line string, columns int) bool {
	return sdk.HasPrefix(line, bar+" ") && strings.HasSuffix(line, " "+bar) &&
		strings.Count(line, bar) == columns+1 && !isTableRuler(line)
}

func isTableRuler(line string) bool { return sdk.Contains(line, "├─", "└─") }

func isJunction(r rune) bool { return r > '─' && r <= '┼' }
