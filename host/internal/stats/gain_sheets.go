package stats

import (
	"time"

	"github.com/wtk-project/wtk/host/internal/stats/report"
)

// Sheets gives the tables that were asked for, with the JSON fields as columns.
// If none was, it gives the daily one.
func (r *Gain) Sheets() (sheets []report.Section) {
	o := r.options
	if o.Daily || !o.namesATable() {
		sheets = append(sheets, periodSheet("Daily Data", r.days, "date"))
	}
	if o.Weekly {
		sheets = append(sheets, periodSheet("Weekly Data", r.Weekly, "week_start", "week_end"))
	}
	if o.Monthly {
		sheets = append(sheets, periodSheet("Monthly Data", r.Monthly, "month"))
	}
	if o.History {
		s := report.Section{Title: "History", Columns: []string{"time", "kind", "command", "input_tokens", "output_tokens", "saved_tokens", "fault"}}
		for _, e := range r.History {
			s.Add(0, stamp(e.Time), report.Text(string(e.Kind)), report.Text(e.Command), report.Count(e.Input), report.Count(e.Output), report.Count(e.Saved), report.Text(e.Fault))
		}
		sheets = append(sheets, s)
	}
	if o.Recalls {
		s := report.Section{Title: "Recalls", Columns: []string{"name", "commands", "recalls", "recalled_tokens", "bypasses", "saved_tokens"}}
		for _, l := range r.Recalls {
			s.Add(0, report.Text(l.Name), report.Count(l.Commands), report.Count(l.Recalls), report.Count(l.Recalled), report.Count(l.Bypasses), report.Count(l.Saved))
		}
		sheets = append(sheets, s)
	}
	if o.Failures {
		s := report.Section{Title: "Failures", Columns: []string{"fault", "command", "plugin", "version", "count", "last"}}
		for _, f := range r.Failures {
			s.Add(0, report.Text(f.Fault), report.Text(f.Command), report.Text(f.Plugin), report.Text(f.Version), report.Count(f.Count), stamp(f.Last))
		}
		sheets = append(sheets, s)
	}
	return sheets
}

func periodSheet(title string, sums []Line, keys ...string) report.Section {
	s := report.Section{Title: title, Columns: append(keys, "commands", "input_tokens", "output_tokens", "saved_tokens", "savings_pct", "total_time_ms", "avg_time_ms")}
	for _, l := range sums {
		cells := []report.Cell{report.Text(l.String()), report.Text(l.WeekEnd)}[:len(keys)]
		s.Add(0, append(cells, report.Count(l.Commands), report.Count(l.Input), report.Count(l.Output), report.Count(l.Saved),
			report.Percent(l.SavingsPct), report.Count(l.TotalMS), report.Count(l.AverageMS))...)
	}
	return s
}

func stamp(at time.Time) report.Cell { return report.Text(at.Format(time.RFC3339)) }
