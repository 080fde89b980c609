package stats

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/agent"
	"github.com/wtk-project/wtk/host/internal/stats/report"
)

// Page lays the findings out for people. program is wtk's name.
func (f *Findings) Page(program string) report.Page {
	page := report.Page{Title: "What " + program + " would have saved (estimated)", Subtitle: f.options.describe(), Notes: f.notes(program)}
	if f.Commands == 0 {
		page.Notes = append(page.Notes, nothingFound()...)
		if f.options.Folder != "" || f.options.Project != "" || f.Days > 0 {
			page.Notes = append(page.Notes, "`"+program+" discover --all --since 0` looks at every project and day.")
		}
		return page
	}
	page.Figures = []report.Figure{
		{Label: "Tokens saved", Value: report.Tokens(f.Saved), Detail: fmt.Sprintf("%s of the replayed output, %s of all",
			report.Percent(report.Share(f.Saved, f.Replayed.Tokens)), report.Percent(report.Share(f.Saved, f.Tokens)))},
		{Label: "Shell output", Value: report.Tokens(f.Tokens), Detail: "capped at the agent's output limit"},
		{Label: "Commands", Value: report.Count(f.Commands), Detail: "in " + report.Plural(int64(f.Sessions), "session")},
	}
	page.Sections = []report.Section{f.supportedTable(), f.unsupportedTable(), f.coverageTable()}
	page.Notes = append(page.Notes, "Tokens are estimated as bytes / 4. A replay cannot tell what the agent would have recalled, which would lower the saving.")
	return page
}

func (o DiscoverOptions) describe() string {
	scope, span := cmp.Or(o.Folder, "all projects"), "all time"
	if o.Project != "" {
		scope = fmt.Sprintf("projects that match %q", o.Project)
	}
	if o.Days > 0 {
		span = "last " + report.Plural(int64(o.Days), "day")
	}
	return scope + ", " + span
}

func (f *Findings) supportedTable() report.Section {
	s := report.Section{Title: "Replayed through the filters", Columns: []string{"Command", "Runs", "Tokens", "Saved", "Share"}, Note: more(f.hidden[0])}
	for _, c := range f.Supported {
		s.Add(c.Saved, report.Text(c.Name), report.Count(c.Count), report.Tokens(c.Tokens), report.Tokens(c.Saved), report.Percent(c.SavingsPct))
	}
	return s
}

func (f *Findings) unsupportedTable() report.Section {
	s := report.Section{Title: "Might deserve a plugin", Columns: []string{"Command", "Runs", "Tokens"}, Note: more(f.hidden[1])}
	for _, c := range f.Unsupported {
		s.Add(c.Tokens, report.Text(c.Name), report.Count(c.Count), report.Tokens(c.Tokens))
	}
	return s
}

func (f *Findings) coverageTable() report.Section {
	s := report.Section{Title: "All shell output", Columns: []string{"Lines", "Runs", "Tokens"}}
	for _, row := range []struct {
		name string
		Share
	}{
		{"Replayed", f.Replayed}, {"Already through wtk or RTK", f.Served}, {"Compound, not replayed", f.Compound},
		{"Cut by the agent, not replayed", f.Cut}, {"No filter", f.Unfiltered}, {"Left as they are", f.LeftAlone},
	} {
		if row.Count > 0 {
			s.Add(row.Tokens, report.Text(row.name), report.Count(row.Count), report.Tokens(row.Tokens))
		}
	}
	if f.Compound.Count > 0 {
		s.Note = "A hook does condense compound lines, but a transcript does not say which command printed what. They count as no saving here."
	}
	return s
}

func more(rows int) string {
	if rows == 0 {
		return ""
	}
	return fmt.Sprintf("%d more; --limit shows them.", rows)
}

// Page lays the adoption out for people. program is wtk's name.
func (a *Adoption) Page(program string) report.Page {
	page := report.Page{Title: "Use of " + program + " in the latest sessions", Notes: a.notes(program)}
	if a.Commands == 0 {
		page.Notes = append(page.Notes, nothingFound()...)
		return page
	}
	page.Figures = []report.Figure{
		{Label: "Adoption", Value: report.Percent(a.AdoptionPct), Detail: fmt.Sprintf("%s of %s went through wtk or RTK", report.Count(a.Served), report.Plural(a.Commands, "command"))},
		{Label: "Missed", Value: report.Count(a.Missed), Detail: fmt.Sprintf("a filter would have saved an estimated %s tokens", report.Tokens(a.MissedTokens))},
	}
	s := report.Section{Title: "Sessions", Columns: []string{"Last command", "Agent", "Project", "Commands", "Through", "Missed", "Adoption"}}
	for _, session := range a.Sessions {
		s.Add(0, report.Time(session.Last), report.Text(session.Agent), report.Text(filepath.Base(session.Project)),
			report.Count(session.Commands), report.Count(session.Served), report.Count(session.Missed), report.Percent(session.AdoptionPct))
	}
	page.Sections = []report.Section{s}
	if a.Missed > 0 {
		page.Notes = append(page.Notes, fmt.Sprintf("`%[1]s discover --all` names the missed commands, and `%[1]s doctor` checks the hooks.", program))
	}
	return page
}

func (t Troubles) notes(program string) (notes []string) {
	if t.SkippedLines > 0 {
		notes = append(notes, "Skipped as damaged or too long: "+report.Plural(t.SkippedLines, "line")+".")
	}
	if t.FilterFailures > 0 {
		notes = append(notes, fmt.Sprintf("A filter failed on %s, counted as no saving; see `%s doctor`.", report.Plural(t.FilterFailures, "output"), program))
	}
	for _, fault := range t.Unreadable {
		notes = append(notes, "Not read: "+fault)
	}
	return notes
}

func nothingFound() []string {
	notes := []string{"No shell commands were found in the transcripts under:"}
	for _, format := range agent.TranscriptFormats() {
		notes = append(notes, "  "+format.Root)
	}
	return notes
}
