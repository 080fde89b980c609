package stats

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent"
	"github.com/wtk-project/wtk/host/internal/stats/report"
)

// Page lays the findings out for people. program is wtk's name.
func (f *Findings) Page(program string) report.Page {
	page := report.Page{Title: "What " + program + " would have saved (estimated)", Subtitle: f.options.describe()}
	if f.Commands == 0 {
		page.Notes = append(nothingFound(), f.notes(program)...)
		if f.options.Folder != "" || f.options.Project != "" || f.Days > 0 {
			page.Notes = append(page.Notes, "`"+program+" discover --all --since 0` looks at every project and day.")
		}
		return page
	}
	page.Figures = f.figures()
	page.Sections = []report.Section{f.kindTable(), f.commandTable(), f.conversationTable()}
	page.Notes = append(f.notes(program), "Tokens are estimated as bytes / 4. "+
		"A replay cannot tell what the agent would have recalled, which would lower the saving.")
	page.Advice = f.advice(program)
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

func (f *Findings) figures() []report.Figure {
	saved := report.Figure{Label: "Tokens saved", Value: report.Tokens(f.Saved)}
	saved.Detail = fmt.Sprintf("%s of the shell output", report.Percent(f.SavingsPct))
	output := report.Figure{Label: "Shell output", Value: report.Tokens(f.Tokens)}
	output.Detail = report.Plural(f.Commands, "command") + " in " + report.Plural(int64(f.Sessions), "session")
	return append(append([]report.Figure{saved}, f.inputFigure()...), output)
}

func (f *Findings) kindTable() report.Section {
	s := report.NewSection("Where did my tokens go?", "Output", "Tokens", "Share")
	for _, share := range f.ByKind {
		s.Add(share.Tokens, report.Text(kindTitles[share.Kind]), report.Tokens(share.Tokens), report.Percent(share.Pct))
	}
	return s
}

func (f *Findings) commandTable() report.Section {
	s := report.NewSection("What would wtk save?", "Command", "Runs", "Tokens", "Saved", "Share")
	s.Minor = []string{"Runs", "Tokens"}
	for _, c := range f.ByCommand {
		s.Add(c.Saved, report.Text(c.Name), report.Count(c.Count), report.Tokens(c.Tokens), report.Tokens(c.Saved),
			report.Percent(c.SavingsPct))
	}
	notes := []string{more(f.moreCommands)}
	if f.Referred > 0 {
		notes = append(notes, fmt.Sprintf("References to lines that the model already had give %s of the saving.",
			report.Tokens(f.Referred)))
	}
	if f.Grown.Count > 0 {
		notes = append(notes, fmt.Sprintf("It is net of %s tokens by which %s would have grown.",
			report.Tokens(f.Grown.Tokens), report.Plural(f.Grown.Count, "result")))
	}
	if f.ViaWtk.Count > 0 {
		notes = append(notes, report.Plural(f.ViaWtk.Count, "command")+" went through wtk or RTK already.")
	}
	if f.Cut.Count > 0 {
		notes = append(notes, "The logs hold too little of "+report.Plural(f.Cut.Count, "output")+" for a replay.")
	}
	s.Note = strings.TrimSpace(strings.Join(notes, " "))
	return s
}

func (f *Findings) conversationTable() report.Section {
	s := conversationTable(first(max(1, f.options.Limit/3), f.Conversations)) // it is the least of the tables
	s.Note = f.repeatNote()
	return s
}

func (f *Findings) advice(program string) report.Advice {
	advice := report.Advice{Title: "What should I do now?", Empty: "Nothing: wtk would save little more here."}
	if f.ViaWtk.Count > 0 {
		advice.Empty += " `" + program + " gain` shows what it has saved."
	}
	for _, step := range f.Steps {
		gain := fmt.Sprintf("Saves about %s tokens, %s of the shell output.",
			report.Tokens(step.Gain), report.Percent(report.Share(step.Gain, f.Tokens)))
		advice.Steps = append(advice.Steps, report.Step{Action: step.Action, Gain: gain, Command: step.Command})
	}
	return advice
}

func more(rows int) string {
	if rows == 0 {
		return ""
	}
	return fmt.Sprintf("%d more; --limit shows them.", rows)
}

func (p Problems) notes(program string) (notes []string) {
	const maxNamed = 3
	if p.SkippedLines > 0 {
		notes = append(notes, "Skipped as damaged or too long: "+report.Plural(p.SkippedLines, "line")+".")
	}
	if p.FilterFailures > 0 {
		notes = append(notes, fmt.Sprintf("A filter failed on %s, counted as no saving; see `%s doctor`.",
			report.Plural(p.FilterFailures, "output"), program))
	}
	for _, fault := range p.Unreadable {
		notes = append(notes, "Not read to its end: "+fault)
	}
	if len(p.Empty) > 0 {
		notes = append(notes, "No shell command was found in "+report.Plural(int64(len(p.Empty)), "file")+":")
		for _, path := range first(maxNamed, p.Empty) {
			notes = append(notes, "  "+path)
		}
	}
	if len(p.Empty) > maxNamed {
		notes = append(notes, fmt.Sprintf("  and %d more, which `--format json` lists.", len(p.Empty)-maxNamed))
	}
	return notes
}

func nothingFound() []string {
	notes := []string{"No shell commands were found in the transcripts under:"}
	for _, format := range agent.TranscriptFormats() {
		notes = append(notes, "  "+format.Roots[0])
	}
	return notes
}
