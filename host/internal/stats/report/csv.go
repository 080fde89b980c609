package report

import (
	"encoding/csv"
	"io"
	"strings"
)

// CSV writes each section under a "# Title" line, with a blank line between them.
func CSV(w io.Writer, sections []Section) error {
	var records [][]string
	for i, section := range sections {
		if i > 0 {
			records = append(records, nil)
		}
		records = append(records, []string{"# " + section.Title}, section.Columns)
		for _, row := range section.Rows {
			var record []string
			for _, cell := range row.Cells {
				record = append(record, cell.field())
			}
			records = append(records, record)
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

// field puts an apostrophe before a text that a spreadsheet would take for a formula.
func (c Cell) field() string {
	if c.number != "" {
		return c.number
	}
	text := Printable(c.text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
