package stats

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/wtk-project/wtk/host/internal/stats/report"
)

// A Conversation is the saving in one conversation, with its subagents.
type Conversation struct {
	ID       string    `json:"conversation"`
	Agent    string    `json:"agent"`
	Project  string    `json:"project"`
	Last     time.Time `json:"last"`
	Commands int64     `json:"commands"`
	// Tokens is the shell output that the model gets without wtk.
	Tokens     int64   `json:"tokens"`
	Saved      int64   `json:"saved_tokens"`
	SavingsPct float64 `json:"savings_pct"`
	Turns
}

// conversationsOf sums sessions by conversation, the largest saving first.
func conversationsOf(sessions []*Session) []Conversation {
	list, index := []Conversation{}, map[string]int{}
	for _, s := range sessions {
		key := s.Agent + " " + s.Conversation
		if _, ok := index[key]; !ok {
			index[key], list = len(list), append(list, Conversation{ID: s.Conversation, Agent: s.Agent, Project: s.Project})
		}
		c := &list[index[key]]
		c.Commands, c.Tokens, c.Saved = c.Commands+s.Commands, c.Tokens+s.Tokens, c.Saved+s.MissedTokens
		c.Last, c.SavingsPct = later(c.Last, s.Last), report.Share(c.Saved, c.Tokens)
		c.add(s.Turns)
		c.setShare(c.Input)
	}
	slices.SortStableFunc(list, func(a, b Conversation) int { return cmp.Compare(b.Saved, a.Saved) })
	return list
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func conversationTable(list []Conversation) report.Section {
	s := report.NewSection("By conversation", "Conversation", "Runs", "Tokens", "Saved", "Share", "Of all input")
	s.Minor = []string{"Runs", "Tokens"}
	for _, c := range list {
		name := fmt.Sprintf("%s %s, %s", c.Last.Local().Format("Jan 02 15:04"), c.Agent, filepath.Base(c.Project))
		ofInput := report.Unknown()
		if c.tellsInput() {
			ofInput = report.Percent(c.InputPct)
		}
		s.Add(c.Saved, report.Text(name), report.Count(c.Commands), report.Tokens(c.Tokens), report.Tokens(c.Saved),
			report.Percent(c.SavingsPct), ofInput)
	}
	return s
}

// tellsInput reports whether the log has counts of input. Some gateways log a constant in their place.
func (t Turns) tellsInput() bool { return t.Input > 0 && t.Input >= max(t.InputSaved, -t.InputSaved) }

// inputFigure gives the saving as a share of all that the model read, if the logs tell.
func (t Turns) inputFigure() []report.Figure {
	if !t.tellsInput() {
		return nil
	}
	detail := fmt.Sprintf("the model read %s tokens in %s", report.Tokens(t.Input), report.Plural(t.Count, "turn"))
	return []report.Figure{{Label: "Of all input", Value: report.Percent(t.InputPct), Detail: detail}}
}

// repeatNote tells of the turns that were spent on seeing more of an output.
func (t Turns) repeatNote() string {
	if t.Count == 0 {
		return ""
	}
	note := fmt.Sprintf("Of %s, %s only recalled an output and %s only ran a command again to see more of it.",
		report.Plural(t.Count, "turn"), report.Count(t.Recalls), report.Count(t.Reruns))
	if t.RepeatInput > 0 && t.tellsInput() {
		note += fmt.Sprintf(" These took %s of all input.", report.Percent(report.Share(t.RepeatInput, t.Input)))
	}
	return note
}
