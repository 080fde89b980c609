// Package table takes the padding and rulers out of tables, so that empty
// cells and cells with spaces stay unambiguous. A line that does not fit its
// table is left as it is.
package table

import (
	"strings"
	"unicode/utf8"

	"github.com/wtk-project/wtk/sdk"
)

// gap is the least number of spaces between cells.
const gap = 2

// Columns says where the cells of an aligned table start.
type Columns struct {
	starts []int // in characters, as text/tabwriter and most tools count
	ends   []int // of the titles, where a cell that is set to the right ends
}

// Header reads the columns from a heading whose titles stand two or more spaces apart.
func Header(line string) Columns {
	const usual = 8 // columns
	c := Columns{starts: make([]int, 0, usual), ends: make([]int, 0, usual)}
	at, spaces := 0, gap
	for _, r := range line {
		if r == ' ' {
			spaces++
		} else {
			if spaces >= gap {
				c.starts, c.ends = append(c.starts, at), append(c.ends, at)
			}
			c.ends[len(c.ends)-1] = at + 1
			spaces = 0
		}
		at++
	}
	return c
}

// cells gives one trimmed cell for each column, or nil if the line does not fit them.
func (c Columns) cells(line string) []string {
	if len(c.starts) < 2 || len(c.starts) > len(line) || strings.IndexByte(line, '\t') >= 0 || sdk.Indent(line) < c.starts[0] {
		return nil
	}
	cells := make([]string, len(c.starts))
	rest := line[c.starts[0]:]
	for i := range cells {
		end := len(rest)
		if i+1 < len(cells) {
			end = offset(rest, c.starts[i+1]-c.starts[i])
		}
		cell := strings.TrimRight(rest[:end], " ")
		crowded := end < len(rest) && end-len(cell) < gap
		adrift := strings.HasPrefix(cell, " ") && utf8.RuneCountInString(cell) != c.ends[i]-c.starts[i]
		if crowded || adrift || i == 0 && end == len(rest) {
			return nil
		}
		cells[i], rest = strings.TrimLeft(cell, " "), rest[end:]
	}
	return cells
}

// offset gives the byte at which character n of text starts, or the length of a shorter text.
func offset(text string, n int) int {
	at := 0
	for ; n > 0 && at < len(text); n-- {
		if text[at] < utf8.RuneSelf {
			at++
		} else {
			_, size := utf8.DecodeRuneInString(text[at:])
			at += size
		}
	}
	return at
}

// Squeeze rewrites lines, a heading and its rows, in place and gives them back.
// Cells are parted by a space if each is one word, and otherwise by a tab.
// Only white space changes. An indented table keeps one space of its indent.
func (c Columns) Squeeze(lines []string) []string {
	rows := make([][]string, len(lines))
	separator := " "
	for i, line := range lines {
		rows[i] = c.cells(line)
		if separator == " " && !oneWordEach(rows[i]) {
			separator = "\t"
		}
	}
	for i, cells := range rows {
		if cells == nil {
			continue
		}
		lines[i] = strings.TrimRight(strings.Join(cells, separator), separator)
		if c.starts[0] > 0 {
			lines[i] = " " + lines[i]
		}
	}
	return lines
}

// oneWordEach allows the last cell several words, and the last cells none.
func oneWordEach(cells []string) bool {
	for i := 1; i < len(cells); i++ {
		if cells[i] != "" && cells[i-1] == "" || strings.IndexByte(cells[i-1], ' ') >= 0 {
			return false
		}
	}
	return true
}
