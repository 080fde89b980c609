// Package report lays out a page of figures for a terminal, a spreadsheet or a
// browser. Every text in a page is taken as untrusted.
package report

import (
	"encoding/json"
	"io"
	"strings"
	"unicode"
)

// A Page is a report, whatever its format.
type Page struct {
	Title    string
	Subtitle string
	Figures  []Figure // the first is the headline
	Sections []Section
	Notes    []string
}

// A Figure is one number that stands by itself.
type Figure struct {
	Label  string
	Value  Cell
	Detail string
}

// A Section is a table. One without rows is left out, unless it has Empty.
type Section struct {
	Title   string
	Columns []string
	Rows    []Row
	Empty   string // what to say in place of no rows
	Note    string
	// Series says that the rows are steps in time, which a browser draws as columns.
	Series bool
}

// A Row is a line of a table.
type Row struct {
	Cells []Cell
	// Bar is drawn in proportion to those of the other rows.
	Bar int64
	// Warning, if any, is why the row needs a look.
	Warning string
}

// Add appends a row.
func (s *Section) Add(bar int64, cells ...Cell) { s.Rows = append(s.Rows, Row{Cells: cells, Bar: bar}) }

func (s *Section) longestBar() (longest int64) {
	for _, row := range s.Rows {
		longest = max(longest, row.Bar, -row.Bar)
	}
	return longest
}

func (s *Section) numeric(column int) bool {
	return len(s.Rows) > 0 && s.Rows[0].Cells[column].number != ""
}

// JSON writes a value for programs.
func JSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// Printable replaces the characters that could move a cursor, reorder text or hide in it.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}
