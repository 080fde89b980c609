package stats

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/wtk-project/wtk/host/internal/stats/report"
)

// maxNames bounds the distinct commands that are told apart in each list.
const maxNames = 10_000

// DiscoverOptions chooses what is looked at. With neither Folder nor Project, every session is.
type DiscoverOptions struct {
	Folder  string // sessions that began in this folder or below it
	Project string // sessions whose folder holds this text
	Days    int    // 0 is all time
	Limit   int    // of the rows of each list
}

// Findings is the answer to `wtk discover`. Its tokens are estimates, capped at the agent's limit.
type Findings struct {
	Schema    int   `json:"schema"`
	Estimated bool  `json:"estimated"`
	Days      int   `json:"since_days"`
	Sessions  int   `json:"sessions_scanned"`
	Commands  int64 `json:"total_commands"`
	Tokens    int64 `json:"total_tokens"`
	Saved     int64 `json:"saved_tokens"`

	// Each command is in one of these.
	Replayed   Share `json:"replayed"`
	Served     Share `json:"already_condensed"`
	Compound   Share `json:"compound"`
	Cut        Share `json:"cut_by_agent"`
	Unfiltered Share `json:"no_filter"`
	LeftAlone  Share `json:"left_alone"`

	Supported   []Command `json:"supported"`
	Unsupported []Command `json:"unsupported"`
	Troubles

	options DiscoverOptions
	hidden  [2]int // rows of the two lists past the limit
}

// A Share is some of the commands, and the tokens that they gave the agent.
type Share struct {
	Count  int64 `json:"count"`
	Tokens int64 `json:"tokens"`
}

// A Command is the calls of one program and subcommand.
type Command struct {
	Name string `json:"command"`
	Share
	Saved      int64   `json:"saved_tokens"`
	SavingsPct float64 `json:"savings_pct"`
}

// Troubles is what a scan could not take in.
type Troubles struct {
	SkippedLines   int64    `json:"skipped_lines"`
	FilterFailures int64    `json:"filter_failures"`
	Unreadable     []string `json:"unreadable_files,omitempty"`
}

// Discover replays the chosen sessions.
func (s Scanner) Discover(options DiscoverOptions) *Findings {
	f := &Findings{Schema: discoverSchema, Estimated: true, Days: options.Days, options: options}
	shares := map[class]*Share{replayable: &f.Replayed, served: &f.Served, compound: &f.Compound, cut: &f.Cut, unfiltered: &f.Unfiltered, leftAlone: &f.LeftAlone}
	lists := map[class]commands{replayable: {}, unfiltered: {}}
	pass := s.scan(options.selection(), func(o outcome) {
		f.Commands, f.Tokens, f.Saved = f.Commands+1, f.Tokens+o.raw, f.Saved+o.raw-o.shown
		shares[o.class].add(o)
		if list, ok := lists[o.class]; ok {
			list.add(o)
		}
		if o.failed {
			f.FilterFailures++
		}
	})
	f.Sessions, f.SkippedLines, f.Unreadable = len(pass.sessions), pass.skipped, pass.unreadable
	f.Supported, f.hidden[0] = lists[replayable].top(options.Limit)
	f.Unsupported, f.hidden[1] = lists[unfiltered].top(options.Limit)
	return f
}

func (o DiscoverOptions) selection() (chosen selection) {
	if o.Days > 0 {
		chosen.since = time.Now().AddDate(0, 0, -min(o.Days, 36_500))
	}
	if o.Project != "" {
		chosen.project = func(dir string) bool { return strings.Contains(strings.ToLower(dir), strings.ToLower(o.Project)) }
	} else if o.Folder != "" {
		resolved, _ := filepath.EvalSymlinks(o.Folder) // agents log this one
		chosen.project = func(dir string) bool { return isWithin(dir, o.Folder) || isWithin(dir, resolved) }
	}
	return chosen
}

func isWithin(dir, folder string) bool {
	rest, err := filepath.Rel(folder, dir)
	return folder != "" && err == nil && filepath.IsLocal(rest)
}

func (s *Share) add(o outcome) { s.Count, s.Tokens = s.Count+1, s.Tokens+o.raw }

type commands map[string]Command

func (list commands) add(o outcome) {
	name := o.name
	if _, known := list[name]; !known && len(list) >= maxNames {
		name = "(others)"
	}
	c := list[name]
	c.add(o)
	c.Name, c.Saved = name, c.Saved+o.raw-o.shown
	c.SavingsPct = report.Share(c.Saved, c.Tokens)
	list[name] = c
}

func (list commands) top(limit int) (rows []Command, rest int) {
	rows = slices.AppendSeq([]Command{}, maps.Values(list))
	slices.SortFunc(rows, func(a, b Command) int {
		return cmp.Or(cmp.Compare(b.Saved, a.Saved), cmp.Compare(b.Tokens, a.Tokens), cmp.Compare(a.Name, b.Name))
	})
	return rows[:min(limit, len(rows))], max(0, len(rows)-limit)
}
