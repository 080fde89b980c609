package stats

import (
	"time"

	"github.com/wtk-project/wtk/host/internal/stats/report"
)

// Adoption is the answer to `wtk session`.
type Adoption struct {
	Schema int `json:"schema"`
	Usage
	Sessions []*Session `json:"sessions"`
	Troubles
}

// A Session is one transcript in which commands ran.
type Session struct {
	Agent      string    `json:"agent"`
	Project    string    `json:"project"`
	Transcript string    `json:"transcript"`
	Last       time.Time `json:"last"`
	Usage
}

// Usage counts the commands that went through wtk, and those that should have.
type Usage struct {
	Commands    int64   `json:"commands"`
	Served      int64   `json:"through_wtk"`
	AdoptionPct float64 `json:"adoption_pct"`
	// Missed counts the other commands whose output a replay made shorter.
	Missed       int64 `json:"missed"`
	MissedTokens int64 `json:"missed_tokens"`
}

// Adoption looks at the latest sessions of every project.
func (s Scanner) Adoption(sessions int) *Adoption {
	a := &Adoption{Schema: discoverSchema}
	pass := s.scan(selection{maxSessions: sessions}, func(o outcome) {
		a.add(o)
		o.session.add(o)
		if o.failed {
			a.FilterFailures++
		}
	})
	a.Sessions, a.SkippedLines, a.Unreadable = pass.sessions, pass.skipped, pass.unreadable
	return a
}

func (u *Usage) add(o outcome) {
	u.Commands++
	if o.class == served {
		u.Served++
	} else if o.shown < o.raw {
		u.Missed, u.MissedTokens = u.Missed+1, u.MissedTokens+o.raw-o.shown
	}
	u.AdoptionPct = report.Share(u.Served, u.Commands)
}
