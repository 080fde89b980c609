package report

import (
	_ "embed"
	"fmt"
	"html"
	"io"
	"math"
	"strings"
)

//go:embed page.css
var styleSheet string

// markup is a page being written. Only its formats are taken as HTML.
type markup struct{ strings.Builder }

func (m *markup) add(format string, args ...any) {
	for i, arg := range args {
		switch arg.(type) {
		case string, Cell:
			args[i] = html.EscapeString(Printable(fmt.Sprint(arg)))
		}
	}
	fmt.Fprintf(m, format+"\n", args...)
}

// HTML writes one page that has no script and loads nothing.
func HTML(w io.Writer, page Page) error {
	var m markup
	m.add(`<!doctype html><html lang="en"><head><meta charset="utf-8"><title>%s</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`, page.Title)
	m.WriteString("<style>\n" + styleSheet + "</style></head><body>\n")
	m.add(`<h1>%s</h1><p>%s</p><dl>`, page.Title, page.Subtitle)
	for i, figure := range page.Figures {
		class := ""
		if i == 0 {
			class = signClass(strings.HasPrefix(figure.Value.number, "-"))
		}
		m.add(`<div><dt>%s</dt><dd class="%s">%s<small>%s</small></dd></div>`, figure.Label, class, figure.Value, figure.Detail)
	}
	m.add(`</dl>`)
	for _, section := range page.Sections {
		m.section(section)
	}
	for _, note := range page.Notes {
		m.add(`<p>%s</p>`, note)
	}
	m.add(`</body></html>`)
	_, err := io.WriteString(w, m.String())
	return err
}

func (m *markup) section(s Section) {
	if len(s.Rows) == 0 && s.Empty == "" {
		return
	}
	m.add(`<section><h2>%s</h2>`, s.Title)
	switch {
	case len(s.Rows) == 0:
		m.add(`<p>%s</p>`, s.Empty)
	case s.Series:
		m.chart(s)
		m.add(`<details><summary>Figures</summary>`)
		m.table(s)
		m.add(`</details>`)
	default:
		m.table(s)
	}
	if s.Note != "" && len(s.Rows) > 0 {
		m.add(`<p>%s</p>`, s.Note)
	}
	m.add(`</section>`)
}

func (m *markup) table(s Section) {
	class := func(column int) string {
		if s.numeric(column) {
			return "number"
		}
		return ""
	}
	m.add(`<table><tr>`)
	for i, column := range s.Columns {
		m.add(`<th scope="col" class="%s">%s</th>`, class(i), column)
	}
	longest := s.longestBar()
	for _, row := range s.Rows {
		m.add(`</tr><tr>`)
		for i, cell := range row.Cells {
			m.add(`<td class="%s">%s</td>`, class(i), cell)
		}
		if longest > 0 {
			m.add(`<td class="bar"><svg height="10" aria-hidden="true"><rect class="%s" width="%.1f%%" height="10" rx="2"/></svg></td>`,
				signClass(row.Bar < 0), math.Abs(Share(row.Bar, longest)))
		}
		m.add(`<td class="warning">%s</td>`, row.Warning)
	}
	m.add(`</tr></table>`)
}

// chart draws a column for each row, a loss below the axis.
func (m *markup) chart(s Section) {
	const left, top, across, down, maxLabels = 60.0, 10.0, 860.0, 170.0, 8
	var high, low int64
	for _, row := range s.Rows {
		high, low = max(high, row.Bar), min(low, row.Bar)
	}
	span := max(high-low, 1)
	y := func(value int64) float64 { return top + down*float64(low+span-value)/float64(span) }
	m.add(`<svg viewBox="0 0 950 210" role="img" aria-label="%s">`, s.Title)
	for i, level := range []int64{0, high, high / 2, low} {
		if i == 0 || math.Abs(y(level)-y(0)) > 14 { // a label's height
			m.add(`<line x1="%.0f" x2="%.0f" y1="%.1f" y2="%.1f"/><text x="%.0f" y="%.1f" text-anchor="end">%s</text>`,
				left, left+across, y(level), y(level), left-8, y(level)+4, Tokens(level))
		}
	}
	step := across / float64(len(s.Rows))
	thickness := min(step*0.75, 60)
	for i, row := range s.Rows {
		middle := left + step*(float64(i)+0.5)
		m.add(`<rect class="%s" x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="2"><title>%s: %s</title></rect>`, signClass(row.Bar < 0),
			middle-thickness/2, y(max(row.Bar, 0)), thickness, math.Abs(y(row.Bar)-y(0)), row.Cells[0], Count(row.Bar))
		if i%((len(s.Rows)+maxLabels-1)/maxLabels) == 0 {
			m.add(`<text x="%.1f" y="202" text-anchor="middle">%s</text>`, middle, row.Cells[0])
		}
	}
	m.add(`</svg>`)
}

func signClass(negative bool) string {
	if negative {
		return "loss"
	}
	return "gain"
}
