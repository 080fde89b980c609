package stats

import (
	"strings"
	"time"

	"github.com/wtk-project/wtk/host/internal/stats/report"
)

const (
	graphDays = 30
	// A plugin is flagged when the agent went back at least this often.
	suspectTimes   = 3
	suspectPercent = 20
)

func tallyTable(title, subject string, sums []Line) report.Section {
	s := report.NewSection(title, subject, "Runs", "Without", "With", "Saved", "Share")
	s.Minor = []string{"Runs", "Without", "With"}
	for _, l := range sums {
		s.Add(l.Saved, report.Text(l.String()), report.Count(l.Commands), report.Tokens(l.Input),
			report.Tokens(l.Output), report.Tokens(l.Saved), report.Percent(l.SavingsPct))
	}
	return s
}

func periodTable(title, subject string, sums []Line) report.Section {
	s := tallyTable(title, subject, sums)
	s.Series = true
	return s
}

func (r *Gain) commandTable() report.Section {
	shown := min(len(r.ByCommand), r.options.Limit)
	s := tallyTable("By command", "Command", r.ByCommand[:shown])
	s.Note = more(len(r.ByCommand) - shown)
	return s
}

// graph has a row for each of the last days, idle ones too.
func (r *Gain) graph() report.Section {
	s := report.Section{Title: "Saved each day", Columns: []string{"Date", "Saved"}, Series: true}
	saved := map[string]int64{}
	for _, day := range r.days {
		saved[day.Date] = day.Saved
	}
	last := date(r.days[len(r.days)-1].Date)
	for back := graphDays - 1; back >= 0; back-- {
		if day := last.AddDate(0, 0, -back).Format(time.DateOnly); day >= r.days[0].Date {
			s.Add(saved[day], report.Text(day), report.Tokens(saved[day]))
		}
	}
	return s
}

func (r *Gain) pluginTable() report.Section {
	return wentBackTable("By plugin", "Plugin", r.ByPlugin)
}

func (r *Gain) recallTable() report.Section {
	s := wentBackTable("Recalls and bypasses", "Command", r.Recalls)
	s.Empty = "None: the agent never went back for an original."
	return s
}

func wentBackTable(title, subject string, sums []Line) report.Section {
	s := report.NewSection(title, subject, "Runs", "Saved", "Recalls", "Bypasses", "Went back")
	s.Minor = []string{"Runs", "Recalls", "Bypasses"}
	for i, l := range sums {
		back, filtered := l.Recalls+l.Bypasses, l.Commands-l.Bypasses
		rate := report.Share(back, max(filtered, back))
		s.Add(0, report.Text(strings.TrimSpace(l.Name+" "+l.Version)), report.Count(filtered),
			report.Tokens(l.Saved), report.Count(l.Recalls), report.Count(l.Bypasses), report.Percent(rate))
		if back >= suspectTimes && rate >= suspectPercent {
			s.Rows[i].Warning = "cuts too much?"
			s.Note = "An agent that often goes back for the original is missing something. " +
				"hooks.exclude_commands leaves a command alone."
		}
	}
	return s
}

func (r *Gain) shadowTable() report.Section {
	s := tallyTable("Shadow rules", "Rule", r.Shadow)
	s.Columns[4], s.Note = "Would save", "These were only measured, and count as no saving."
	return s
}

func (r *Gain) proxyTable() report.Section {
	s := report.Section{
		Title:   "LLM proxy",
		Columns: []string{"Model", "Requests", "Input", "Cache read", "Cache write", "Output", "Cached", "Trimmed"},
		Minor:   []string{"Requests", "Cache read", "Cache write", "Output", "Cached"},
		Note:    "The provider counted these tokens. Only Trimmed is an estimate, and it is not in the net figure.",
	}
	for _, m := range r.Proxy {
		s.Add(0, report.Text(strings.TrimSpace(m.Provider+" "+m.Model)), report.Count(m.Requests),
			report.Tokens(m.Input), report.Tokens(m.CacheRead), report.Tokens(m.CacheWrite), report.Tokens(m.Output),
			report.Percent(report.Share(m.CacheRead, m.Input+m.CacheRead+m.CacheWrite)), report.Tokens(m.Trimmed))
	}
	return s
}

func (r *Gain) historyTable() report.Section {
	s := report.NewSection("Recent commands", "Time", "Command", "How", "Without", "With", "Saved")
	s.Minor = []string{"How", "Without", "With"}
	for i, e := range r.History {
		s.Add(0, report.Time(e.Time), report.Text(e.Command), report.Text(string(e.Kind)),
			report.Tokens(e.Input), report.Tokens(e.Output), report.Tokens(e.Saved))
		s.Rows[i].Warning = e.Fault
	}
	return s
}

func (r *Gain) failureTable() report.Section {
	s := report.Section{
		Title: "Failures", Columns: []string{"Last seen", "Times", "Command", "Plugin", "Fault"},
		Minor: []string{"Times", "Plugin"},
		Empty: "No filter has failed.",
		Note:  "When a filter fails, the agent gets the raw output and nothing counts as saved.",
	}
	for _, f := range r.Failures {
		s.Add(0, report.Time(f.Last), report.Count(f.Count), report.Text(f.Command),
			report.Text(strings.TrimSpace(f.Plugin+" "+f.Version)), report.Text(f.Fault))
	}
	return s
}
