package stats

import (
	"cmp"
	"slices"
	"time"

	"github.com/wtk-project/wtk/host/internal/agent"
	"github.com/wtk-project/wtk/host/internal/agent/transcript"
	"github.com/wtk-project/wtk/host/internal/condense"
)

// discoverSchema is the version of the JSON reports.
const discoverSchema = 1

// A Scanner replays transcripts.
type Scanner struct {
	// Condenser is put in dry-run mode.
	Condenser *condense.Condenser
	// Progress, if set, is told how many bytes of all the transcripts are read.
	Progress func(done, total int64)
}

// An outcome is a replayed call. Its sizes are estimated tokens.
type outcome struct {
	line    lineInfo
	session *Session
	// received is what the model got, and saved by how much less it would have got with wtk.
	received, saved int64
	referred        int64 // the part of saved that references gave
	changed         bool
	cut             bool // the log holds too little of the output to replay it
	pieces          []piece
}

// name returns the command that printed most of the output.
func (o outcome) name() string {
	return slices.MaxFunc(o.pieces, func(a, b piece) int { return cmp.Compare(a.tokens, b.tokens) }).command
}

// A selection says which calls a scan reads.
type selection struct {
	since       time.Time
	project     func(dir string) bool // asked of the folder in which a session began
	maxSessions int                   // 0 is no limit
}

// Problems is what a scan could not take in.
type Problems struct {
	SkippedLines   int64    `json:"skipped_lines"`
	FilterFailures int64    `json:"filter_failures"`
	Unreadable     []string `json:"unreadable_files,omitempty"`
	// Empty lists the logs in which no shell command was found.
	Empty []string `json:"files_without_commands,omitempty"`
}

// A scan is one pass over the transcripts.
type scan struct {
	Scanner
	selection
	lines  lineReader
	reader *transcript.Reader
	count  func(outcome)
	hooked map[string]bool // the agents that have a hook now

	sessions []*Session
	problems Problems
}

// scan passes each chosen call to count, and returns the sessions that had any, the newest first.
func (s Scanner) scan(chosen selection, count func(outcome)) ([]*Session, Problems) {
	s.Condenser.DryRun = true
	pass := &scan{Scanner: s, selection: chosen, count: count, reader: transcript.NewReader(), sessions: []*Session{}}
	pass.lines = newLineReader(s.Condenser.Catalog, s.Condenser.Config.Hooks.ExcludeCommands)
	pass.hooked = hookedAgents()
	files := transcript.Find(agent.TranscriptFormats(), chosen.since)
	var done, total int64
	for _, file := range files {
		total += file.Size
	}
	if s.Progress != nil {
		pass.reader.Progress = func(offset int64) { s.Progress(done+offset, total) }
	}
	for _, file := range files {
		if chosen.maxSessions > 0 && len(pass.sessions) == chosen.maxSessions {
			break
		}
		pass.read(file)
		done += file.Size
	}
	pass.problems.SkippedLines = pass.reader.Skipped
	return pass.sessions, pass.problems
}

func (s *scan) read(file transcript.File) {
	session := &Session{Agent: file.Agent, Conversation: file.Conversation, Transcript: file.Path}
	r := &replay{scan: s, session: session, agent: agent.Reader(file.Agent)}
	r.context.window = file.Format.ContextResults
	hasCalls, elsewhere := false, false
	err := s.reader.Read(file, func(entry transcript.Entry) bool {
		if session.Project == "" && (entry.Dir != "" || entry.Kind == transcript.ShellCall) {
			session.Project, elsewhere = entry.Dir, s.project != nil && !s.project(entry.Dir)
		}
		if !elsewhere {
			hasCalls = hasCalls || entry.Kind == transcript.ShellCall
			r.take(entry)
		}
		return !elsewhere
	})
	switch {
	case err != nil:
		s.problems.Unreadable = append(s.problems.Unreadable, err.Error())
	case !hasCalls && !elsewhere:
		s.problems.Empty = append(s.problems.Empty, file.Path)
	}
	if session.Commands > 0 {
		r.turns.end()
		session.Turns = r.turns.total()
		session.setShare(session.Input)
		s.sessions = append(s.sessions, session)
	}
}

// hookedAgents returns the names of the agents with readable logs for which wtk is registered.
func hookedAgents() map[string]bool {
	hooked := map[string]bool{}
	for _, format := range agent.TranscriptFormats() {
		a, _ := agent.Named(format.Agent)
		hooked[a.Name] = slices.ContainsFunc(a.Registrations(), agent.Registration.Active)
	}
	return hooked
}
