// Package hook holds what every agent's hook does, whatever its dialect:
// decide on a shell line before it runs, and condense its output afterwards.
// `wtk rewrite` and `wtk hook check` take the same path.
package hook

import (
	"runtime"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/host/internal/catalog"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/limits"
	"github.com/wtk-project/wtk/host/internal/permit"
	"github.com/wtk-project/wtk/host/internal/rewrite"
	"github.com/wtk-project/wtk/host/internal/track"
	"github.com/wtk-project/wtk/registry"
)

// A Host is wtk as a hook sees it.
type Host struct {
	Config config.Config
	// Catalog gives the plugins in force in a working directory.
	Catalog   func(dir string) *catalog.Catalog
	Ambiguous func(argv []string) bool // as in rewrite.Planner
	Program   string                   // the name or path that starts wtk in the agent's shell
	// Paired says that the hook is also registered for the event after a run.
	Paired bool
	// Wake is called when output is about to need the worker.
	Wake func()
	// Notice is what the user should be told if the agent has a way, or "".
	Notice string
}

// A Call is a shell line that an agent is about to run, or has run.
type Call struct {
	Agent string
	Line  string
	Dir   string // its working directory
	// Rules reads the user's permission rules; nil if the agent has none.
	Rules func() permit.Rules
}

// shell goes by the platform. On Windows only Claude Code says, by the name of
// its tool, that a line is for bash.
func (c Call) shell() rewrite.Shell {
	switch {
	case runtime.GOOS != "windows":
		return rewrite.Posix
	case c.Agent == "claude":
		return rewrite.GitBash
	}
	return rewrite.AnyWindows
}

// A Decision is what to do with a line before it runs.
type Decision struct {
	Plan rewrite.Plan
	// Line is what to run in its place, or "" to leave it alone.
	Line    string
	Verdict permit.Verdict
	Reason  string
	// Enforce says that the line hands wtk a command that is Denied or Asked.
	// The agent cannot see that, so the hook has to answer so itself.
	Enforce bool
}

// Allow reports whether a rewrite must carry the approval that the user's rules gave the original.
func (d Decision) Allow() bool { return d.Line != "" && d.Verdict == permit.Allowed }

// Before decides on a line.
func (h Host) Before(call Call) Decision {
	d := Decision{Plan: h.plan(call, call.shell())}
	if call.shell() == rewrite.AnyWindows && rewrite.Quote(h.Program) != h.Program {
		d.Plan.Leave(func(rewrite.Command) string { return "wtk is not on PATH, and its path needs quotes" })
	}
	if len(d.Plan.Wrapped()) > 0 && h.Wake != nil {
		h.Wake()
	}
	if h.Paired {
		d.Plan.Leave(afterwards)
	}
	var rules permit.Rules
	if call.Rules != nil {
		rules = call.Rules()
	}
	if verdict, reason := rules.Behind(d.Plan); verdict != permit.Unlisted {
		d.Verdict, d.Reason, d.Enforce = verdict, reason, true
		return d
	}
	d.Verdict, d.Reason = rules.Judge(d.Plan, h.Program)
	if len(d.Plan.Wrapped()) > 0 && (d.Verdict == permit.Unlisted || d.Verdict == permit.Allowed) {
		d.Line = d.Plan.Rewrite(h.Program)
	}
	return d
}

// afterwards spares the commands that agents run without asking, since a prefix would make them ask.
func afterwards(command rewrite.Command) string {
	if command.Route.Effect == registry.ReadOnly {
		return "it only reads, so it is condensed after the run"
	}
	return ""
}

// After condenses the output of a line that ran without wtk. It gives nil if
// the output is to stay as it is. exit is nil if the status is not known.
func (h Host) After(call Call, output []byte, exit *int) []byte {
	command, ok := h.plan(call, rewrite.Posix).Sole() // the line has run, so no prefix can change it
	if !ok {
		return h.shellResult(call, output, exit)
	}
	condenser := h.Condenser(call)
	defer condenser.Close()
	job := condenser.Begin(track.After, command.Route)
	job.Selected, job.Event.Project = command.Source != "", call.Dir
	if shown := job.Whole(output, abi.Merged, exit); len(shown) < len(output) {
		return append([]byte{}, shown...)
	}
	return nil
}

// Condenser makes a condenser for the call's agent and directory. Close it.
func (h Host) Condenser(call Call) *condense.Condenser {
	condenser := condense.New(h.Config, h.Catalog(call.Dir))
	condenser.Agent = limits.Named(call.Agent)
	return condenser
}

func (h Host) plan(call Call, shell rewrite.Shell) rewrite.Plan {
	planner := rewrite.Planner{Catalog: h.Catalog(call.Dir), Shell: shell, Exclude: h.Config.Hooks.ExcludeCommands, Ambiguous: h.Ambiguous}
	plan := planner.Plan(call.Line)
	if off := config.Off(); off != "" {
		plan.Left = off
		plan.Leave(func(rewrite.Command) string { return off })
	}
	return plan
}
