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
	m.add(`<header><h1>%s</h1><p>%s</p></header><main>`, page.Title, page.Subtitle)
	m.figures(page.Figures)
	for _, section := range page.Sections {
		m.section(section)
	}
	m.advice(page.Advice)
	m.add(`</main><footer>`)
	for _, note := range page.Notes {
		m.paragraph(note)
	}
	m.add(`</footer></body></html>`)
	_, err := io.WriteString(w, m.String())
	return err
}

// paragraph writes a text in which backquotes enclose commands.
func (m *markup) paragraph(text string) {
	m.WriteString("<p>")
	for i, part := range strings.Split(text, "`") {
		if part = html.EscapeString(Printable(part)); i%2 == 1 {
			part = "<code>" + part + "</code>"
		}
		m.WriteString(part)
	}
	m.WriteString("</p>\n")
}

func (m *markup) figures(figures []Figure) {
	if len(figures) == 0 {
		return
	}
	m.add(`<dl>`)
	for i, figure := range figures {
		class := ""
		if i == 0 {
			class = signClass(strings.HasPrefix(figure.Value.number, "-"))
		}
		m.add(`<div><dt>%s</dt><dd class="value %s">%s</dd><dd class="detail">%s</dd></div>`,
			figure.Label, class, figure.Value, figure.Detail)
	}
	m.add(`</dl>`)
}

func (m *markup) advice(advice Advice) {
	if advice.Title == "" {
		return
	}
	m.add(`<section class="advice"><h2>%s</h2><ol>`, advice.Title)
	for _, step := range advice.Steps {
		m.add(`<li>%s <strong>%s</strong><pre><code>%s</code></pre></li>`, step.Action, step.Gain, step.Command)
	}
	m.add(`</ol>`)
	if len(advice.Steps) == 0 {
		m.paragraph(advice.Empty)
	}
	m.add(`</section>`)
}

func (m *markup) section(s Section) {
	if len(s.Rows) == 0 && s.Empty == "" {
		return
	}
	m.add(`<section><h2>%s</h2>`, s.Title)
	switch {
	case len(s.Rows) == 0:
		m.paragraph(s.Empty)
	case s.Series:
		m.chart(s)
		m.add(`<details><summary>Figures</summary>`)
		m.table(s)
		m.add(`</details>`)
	default:
		m.table(s)
	}
	if s.Note != "" && len(s.Rows) > 0 {
		m.paragraph(s.Note)
	}
	m.add(`</section>`)
}

// table writes each row twice over: a narrow screen hides the minor columns and
// the bar's own column, and shows both under the first cell.
func (m *markup) table(s Section) {
	class := func(column int) (names string) {
		if s.numeric(column) {
			names = "number"
		}
		if s.minor(column) {
			names += " wide"
		}
		return names
	}
	longest := s.longestBar()
	bar := func(class string, value int64) {
		if longest > 0 {
			m.add(`<span class="bar %s %s" style="width:%.1f%%"></span>`, class, signClass(value < 0), math.Abs(Share(value, longest)))
		}
	}
	m.add(`<table><tr>`)
	for i, column := range s.Columns {
		m.add(`<th scope="col" class="%s">%s</th>`, class(i), column)
	}
	for _, row := range s.Rows {
		m.add(`</tr><tr><td>%s`, row.Cells[0])
		if row.Warning != "" {
			m.add(`<small class="warning">%s</small>`, row.Warning)
		}
		m.add(`<small class="narrow">`)
		for i, cell := range row.Cells {
			if s.minor(i) && cell.text != "" {
				m.add(`<span>%s: %s</span>`, s.Columns[i], cell)
			}
		}
		m.add(`</small>`)
		bar("narrow", row.Bar)
		for i, cell := range row.Cells[1:] {
			m.add(`</td><td class="%s">%s`, class(i+1), cell)
		}
		if longest > 0 {
			m.add(`</td><td class="bars wide">`)
			bar("", row.Bar)
		}
		m.add(`</td>`)
	}
	m.add(`</tr></table>`)
}

// chart draws a column for each row, a loss below the axis. Widths are
// percentages and heights are pixels, so that the labels keep their size on any screen.
func (m *markup) chart(s Section) {
	const top, height, labelHeight = 10.0, 150.0, 16.0
	var high, low int64
	for _, row := range s.Rows {
		high, low = max(high, row.Bar), min(low, row.Bar)
	}
	span := max(high-low, 1)
	y := func(value int64) float64 { return top + height*float64(low+span-value)/float64(span) }
	m.add(`<div class="chart"><svg height="186" role="img" aria-label="%s">`, s.Title)
	for i, level := range []int64{0, high, high / 2, low} {
		if i == 0 || math.Abs(y(level)-y(0)) > labelHeight {
			m.add(`<line x2="100%%" y1="%.1f" y2="%.1f"/><text x="-8" y="%.1f" text-anchor="end">%s</text>`,
				y(level), y(level), y(level)+4, Tokens(level))
		}
	}
	step := 100 / float64(len(s.Rows))
	thickness := min(step*0.75, 12)
	for i, row := range s.Rows {
		m.add(`<rect class="%s" x="%.2f%%" y="%.1f" width="%.2f%%" height="%.1f" rx="2"><title>%s: %s</title></rect>`,
			signClass(row.Bar < 0), step*(float64(i)+0.5)-thickness/2, y(max(row.Bar, 0)), thickness,
			math.Abs(y(row.Bar)-y(0)), row.Cells[0], Count(row.Bar))
	}
	m.timeLabels(s.Rows)
	m.add(`</svg></div>`)
}

// timeLabels names the first and the last column, and on a wide screen some between.
func (m *markup) timeLabels(rows []Row) {
	const between = 3
	label := func(class, anchor string, percent float64, row int) {
		m.add(`<text class="%s" x="%.2f%%" y="181" text-anchor="%s">%s</text>`, class, percent, anchor, rows[row].Cells[0])
	}
	middle := func(row int) float64 { return 100 * (float64(row) + 0.5) / float64(len(rows)) }
	last := len(rows) - 1
	if last < 2 {
		for row := range rows {
			label("", "middle", middle(row), row)
		}
		return
	}
	label("", "start", 0, 0)
	label("", "end", 100, last)
	for i := 1; i <= between; i++ {
		if row := last * i / (between + 1); row > last*(i-1)/(between+1) {
			label("wide", "middle", middle(row), row)
		}
	}
}

func signClass(negative bool) string {
	if negative {
		return "loss"
	}
	return "gain"
}
