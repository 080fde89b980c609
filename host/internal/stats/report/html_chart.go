package report

import "math"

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
	if last <= between { // the columns are wide enough to stand over their labels
		for row := range rows {
			class := "wide"
			if row == 0 || row == last {
				class = ""
			}
			label(class, "middle", middle(row), row)
		}
		return
	}
	label("", "start", 0, 0)
	label("", "end", 100, last)
	for i := 1; i <= between; i++ {
		row := last * i / (between + 1)
		label("wide", "middle", middle(row), row)
	}
}
