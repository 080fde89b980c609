package stats

import (
	"fmt"
	"path/filepath"
	"time"

	"github.com/wtk-project/wtk/host/internal/stats/report"
)

// Adoption is the answer to `wtk session`.
type Adoption struct {
	Schema int `json:"schema"`
	Usage
	Sessions []*Session `json:"sessions"`
	Problems
}

// A Session is one transcript in which commands ran.
type Session struct {
	Agent        string    `json:"agent"`
	Conversation string    `json:"conversation"`
	Project      string    `json:"project"`
	Transcript   string    `json:"transcript"`
	Last         time.Time `json:"last"`
	Usage
	Turns
}

// Usage counts the commands that went through wtk, and those that should have.
type Usage struct {
	Commands    int64   `json:"commands"`
	Tokens      int64   `json:"tokens"`
	ViaWtk      int64   `json:"through_wtk"`
	AdoptionPct float64 `json:"adoption_pct"`
	// Missed counts the other commands whose output a replay made shorter. MissedTokens is net of any growth.
	Missed       int64 `json:"missed"`
	MissedTokens int64 `json:"missed_tokens"`
}

// Adoption looks at the latest sessions of every project.
func (s Scanner) Adoption(sessions int) *Adoption {
	a := &Adoption{Schema: discoverSchema}
	a.Sessions, a.Problems = s.scan(selection{maxSessions: sessions}, a.add)
	return a
}

func (u *Usage) add(o outcome) {
	u.Commands, u.Tokens, u.MissedTokens = u.Commands+1, u.Tokens+o.received, u.MissedTokens+o.saved
	if o.line.viaWtk {
		u.ViaWtk++
	} else if o.saved > 0 {
		u.Missed++
	}
	u.AdoptionPct = report.Share(u.ViaWtk, u.Commands)
}

// Page lays the adoption out for people. program is wtk's name.
func (a *Adoption) Page(program string) report.Page {
	page := report.Page{Title: "Use of " + program + " in the latest sessions", Notes: a.notes(program)}
	if a.Commands == 0 {
		page.Notes = append(page.Notes, nothingFound()...)
		return page
	}
	through := fmt.Sprintf("%s of %s went through wtk or RTK",
		report.Count(a.ViaWtk), report.Plural(a.Commands, "command"))
	missed := fmt.Sprintf("wtk would have saved an estimated %s tokens", report.Tokens(a.MissedTokens))
	page.Figures = []report.Figure{
		{Label: "Adoption", Value: report.Percent(a.AdoptionPct), Detail: through},
		{Label: "Missed", Value: report.Count(a.Missed), Detail: missed},
	}
	s := report.NewSection("Sessions", "Last command", "Agent", "Project", "Commands", "Through", "Missed", "Adoption")
	s.Minor = []string{"Through", "Missed", "Commands"}
	for _, session := range a.Sessions {
		s.Add(0, report.Time(session.Last), report.Text(session.Agent), report.Text(filepath.Base(session.Project)),
			report.Count(session.Commands), report.Count(session.ViaWtk), report.Count(session.Missed),
			report.Percent(session.AdoptionPct))
	}
	page.Sections = []report.Section{s}
	if a.Missed > 0 {
		page.Notes = append(page.Notes,
			fmt.Sprintf("`%[1]s discover --all` names the missed commands, and `%[1]s doctor` checks the hooks.", program))
	}
	return page
}
