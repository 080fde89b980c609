package stats

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/wtk-project/wtk/host/internal/agent"
	"github.com/wtk-project/wtk/host/internal/agent/transcript"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/hook/shell"
	"github.com/wtk-project/wtk/host/internal/stats/spool"
)

const (
	// discoverSchema is the version of the JSON reports.
	discoverSchema = 1
	// maxQueued bounds, in bytes, the calls that wait to be replayed plugin by
	// plugin. In their own order they would keep evicting the worker's modules.
	maxQueued = 2 << 20
	// callOverhead stands for the size of a queued call beside its texts.
	callOverhead = 1 << 10
)

// A Scanner reads transcripts.
type Scanner struct {
	// Condenser is put in dry-run mode.
	Condenser *condense.Condenser
	// Progress, if set, is told how many bytes of all the transcripts are read.
	Progress func(done, total int64)
}

// An outcome is a call, judged and measured in estimated tokens.
type outcome struct {
	verdict
	session    *Session
	raw, shown int64
	failed     bool // the filter did
}

// A selection says which calls a scan reads.
type selection struct {
	since       time.Time
	project     func(dir string) bool // asked of the folder of a session's first call
	maxSessions int                   // 0 is no limit
}

// A scan is one pass over the transcripts.
type scan struct {
	Scanner
	judge  judge
	count  func(outcome)
	queue  []queued
	queued int // bytes

	sessions   []*Session
	skipped    int64 // lines
	unreadable []string
}

type queued struct {
	outcome
	call transcript.Call
}

// scan passes each chosen call to count, in no particular order.
func (s Scanner) scan(chosen selection, count func(outcome)) *scan {
	s.Condenser.DryRun = true
	planner := shell.Planner{Catalog: s.Condenser.Catalog, Exclude: s.Condenser.Config.Hooks.ExcludeCommands}
	pass := &scan{Scanner: s, judge: newJudge(planner), count: count, sessions: []*Session{}}
	files, reader := transcript.Find(agent.TranscriptFormats(), chosen.since), transcript.NewReader()
	var done, total int64
	for _, file := range files {
		total += file.Size
	}
	if s.Progress != nil {
		reader.Progress = func(offset int64) { s.Progress(done+offset, total) }
	}
	for _, file := range files {
		if chosen.maxSessions > 0 && len(pass.sessions) == chosen.maxSessions {
			break
		}
		pass.read(reader, file, chosen)
		done += file.Size
	}
	pass.replayQueue()
	pass.skipped = reader.Skipped
	return pass
}

func (s *scan) read(reader *transcript.Reader, file transcript.File, chosen selection) {
	var session *Session
	err := reader.Read(file, func(call transcript.Call) bool {
		if call.Time.Before(chosen.since) {
			return true
		}
		if session == nil {
			if chosen.project != nil && !chosen.project(call.Dir) {
				return false
			}
			session = &Session{Agent: file.Agent, Project: call.Dir, Transcript: file.Path}
			s.sessions = append(s.sessions, session)
		}
		session.Last = call.Time
		s.add(call, session)
		return true
	})
	if err != nil {
		s.unreadable = append(s.unreadable, err.Error())
	}
}

func (s *scan) add(call transcript.Call, session *Session) {
	// Two of the agents drop the last line end, which a filter would have seen.
	if call.Output != "" && !strings.HasSuffix(call.Output, "\n") {
		call.Output += "\n"
	}
	received := spool.Tokens(agent.Reader(call.Agent).Received(len(call.Output), call.Exit != 0))
	o := outcome{verdict: s.judge.verdict(call), session: session, raw: received, shown: received}
	if o.class != replayable {
		s.count(o)
		return
	}
	s.queue = append(s.queue, queued{o, call})
	if s.queued += len(call.Output) + len(call.Line) + callOverhead; s.queued > maxQueued {
		s.replayQueue()
	}
}

func (s *scan) replayQueue() {
	slices.SortStableFunc(s.queue, func(a, b queued) int { return cmp.Compare(a.plugin(), b.plugin()) })
	for _, q := range s.queue {
		result := s.Condenser.Condense(condense.Request{
			Text: []byte(q.call.Output), Exit: &q.call.Exit, Agent: agent.Reader(q.call.Agent),
			Line: q.call.Line,
		})
		q.shown, q.failed = spool.Tokens(result.Event.ShownBytes), result.FilterFailed
		s.count(q.outcome)
	}
	s.queue, s.queued = nil, 0
}

func (q queued) plugin() string {
	if filter := q.command.Route.Filter; filter != nil {
		return filter.Plugin.Name
	}
	return ""
}
