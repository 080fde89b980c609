// Package condense takes output through its filters and holds the result to
// the host's promises: never worse than the raw text, and every cut marked and
// recoverable.
package condense

import (
	"time"

	"github.com/wtk-project/wtk/host/internal/condense/recall"
	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/limits"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/sandbox"
	"github.com/wtk-project/wtk/host/internal/stats/spool"
)

// A Condenser holds what the jobs of one process share. It is not safe for
// concurrent use.
type Condenser struct {
	Config  config.Config
	Catalog *catalog.Catalog
	Worker  *sandbox.Client
	Agent   limits.Agent
	// DryRun gives the same text but keeps no original and records nothing.
	DryRun bool
}

// New makes a condenser for the agent that started this process. Close it.
func New(settings config.Config, plugins *catalog.Catalog) *Condenser {
	timeout := time.Duration(settings.Sandbox.TimeoutMS) * time.Millisecond
	return &Condenser{Config: settings, Catalog: plugins, Worker: &sandbox.Client{Timeout: timeout}, Agent: limits.Current()}
}

// Close lets go of the worker.
func (c *Condenser) Close() { c.Worker.Close() }

// A Part is a piece of one stream of output, or the whole of it.
type Part struct {
	Body   []byte
	Stream string // as in abi.Request
	Exit   *int   // nil if it is not known
	First  bool   // nothing of this stream came before it
	Last   bool   // nothing comes after it
}

// A Job is the condensing of one command's output.
type Job struct {
	Route catalog.Route
	// Selected says that the text is some lines of the route's output, as tail picks them.
	Selected bool
	Options  map[string]string
	// Digest is applied last, unless a tool's own filter has served a run that may have failed.
	Digest *catalog.Filter
	// Steps, if there are any, are applied in order in place of the route's filters.
	Steps []*catalog.Filter
	// Event is what Finish records. A caller may fill in Project.
	Event spool.Event
	// Trace, if it is set, is told of each filter's answer.
	Trace func(*catalog.Filter, sandbox.Answer)
	// Spared says why the last part that was given back as it came was not condensed.
	Spared string

	*Condenser
	started    time.Time
	detected   []*catalog.Filter
	raw, shown int
	broken     bool // a filter failed, so the rest passes as it is
}

// Begin starts a job.
func (c *Condenser) Begin(kind spool.Kind, route catalog.Route) *Job {
	job := &Job{Condenser: c, Route: route, started: time.Now(), Event: spool.Event{Kind: kind, Agent: c.Agent.Name, Tool: route.Tool}}
	if route.Filter != nil {
		job.credit(route.Filter)
	}
	return job
}

// Warm has the route's plugin loaded while the command runs.
func (j *Job) Warm() {
	if j.Route.Filter != nil {
		j.Worker.Warm(j.Route.Filter.Plugin.Ref())
	}
}

// Whole condenses a complete output and finishes the job.
func (j *Job) Whole(body []byte, stream string, exit *int) []byte {
	shown := j.Condense(Part{Body: body, Stream: stream, Exit: exit, First: true, Last: true})
	j.Finish(exit != nil && *exit != 0)
	return shown
}

// Condense gives the text to show for part: part.Body itself unless a shorter
// one keeps every promise.
func (j *Job) Condense(part Part) []byte {
	shown := part.Body
	if j.Selected {
		part.Exit = nil // it is the selector's
	}
	if !worthFiltering(part.Body) {
		j.Spared = "it is binary or under 64 bytes"
	} else if !j.broken {
		j.Spared = "no filter changed it"
		if draft, changed := j.filter(part); changed {
			shown = j.guard(part, draft)
		}
	}
	if len(shown) < len(part.Body) && !j.DryRun {
		noteUnmarked(shown)
	}
	j.raw, j.shown = j.raw+len(part.Body), j.shown+len(shown)
	return shown
}

// FellBack reports whether a filter failed, so that the raw output was shown.
func (j *Job) FellBack() bool { return j.broken }

// Pass counts output that went by unfiltered.
func (j *Job) Pass(size int) { j.raw, j.shown = j.raw+size, j.shown+size }

// Finish completes Event and records it.
func (j *Job) Finish(failed bool) {
	j.Event.RawBytes, j.Event.ShownBytes = j.Agent.Received(j.raw, failed), j.Agent.Received(j.shown, failed)
	j.Event.DurationMS = time.Since(j.started).Milliseconds()
	switch {
	case j.Event.Fault != "":
	case j.Config.Fault != nil:
		j.Event.Fault = "config.toml has a fault; see `wtk config`"
	case len(j.Catalog.Faults) > 0:
		j.Event.Fault = "a plugin was skipped; see `wtk doctor`"
	}
	if !j.DryRun {
		spool.Record(j.Config.Tracking, j.Event)
	}
}

func (j *Job) credit(filter *catalog.Filter) {
	j.Event.Plugin, j.Event.Version = filter.Credit()
}

func (j *Job) keep(part Part, shown []byte) (id string, err error) {
	if j.DryRun {
		return recall.ID(part.Body), nil
	}
	source := recall.Source{Tool: j.Event.Tool, Plugin: j.Event.Plugin, Version: j.Event.Version}
	return recall.Open(j.Config.Recall).Save(source, part.Body, shown, part.Exit != nil && *part.Exit != 0)
}
