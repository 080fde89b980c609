package condense

import (
	"cmp"
	"time"

	"github.com/wtk-project/wtk/host/internal/condense/recall"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/stats/spool"
)

// A Job is a request whose output arrives in parts.
type Job struct {
	condenser *Condenser
	request   Request
	event     spool.Event
	started   time.Time

	off        bool
	skipReason string // why the last part that came back as it was is not condensed
	fault      string
	notes      []string
	detected   []*catalog.Filter
	raw, shown int
	broken     bool // a filter failed, so the rest passes as it is

	series     map[string]*series // by stream
	deadline   time.Time          // for the filters of the last parts
	observed   []byte             // the start of the command's input
	unobserved int                // how many bytes of it came after that
}

// Begin starts on a request whose text and status are still to come.
func (c *Condenser) Begin(request Request) *Job {
	job := &Job{condenser: c, request: request, event: request.Event, started: time.Now(), series: map[string]*series{}}
	job.event.Agent, job.event.Tool = request.Agent.Name, cmp.Or(job.event.Tool, request.Route.Tool)
	if request.Route.Filter != nil {
		job.credit(request.Route.Filter)
	}
	if !request.Requested {
		job.skipReason = c.OffReason()
		job.off = job.skipReason != ""
	}
	return job
}

// Applies reports whether the job could change anything.
func (j *Job) Applies() bool {
	return !j.off && (j.request.Route.Condenses() || j.request.Digest != nil || len(j.request.Steps) > 0)
}

// Warm has the route's plugin loaded while the command runs.
func (j *Job) Warm() {
	if filter := j.request.Route.Filter; filter != nil {
		j.condenser.Worker.Warm(filter.Plugin.Ref())
	}
}

// condensePart filters and guards one part, and counts it.
func (j *Job) condensePart(part Part) []byte {
	shown := part.Body
	if j.request.Selected {
		part.Exit = nil // it is the selector's
	}
	switch {
	case j.off, j.broken:
	case !j.Applies():
		j.skipReason = j.request.Route.Declined
	case !worthFiltering(part.Body):
		j.skipReason = "it is binary or under 64 bytes"
	default:
		j.skipReason = "no filter changed it"
		if draft, changed := j.filter(part); changed {
			shown = j.guard(part, draft)
		}
	}
	if len(shown) < len(part.Body) && j.keepsOriginals() {
		noteUnmarked(shown)
	}
	j.raw, j.shown = j.raw+len(part.Body), j.shown+len(shown)
	return shown
}

// Pass counts output that went by unfiltered.
func (j *Job) Pass(size int) { j.raw, j.shown = j.raw+size, j.shown+size }

// Finish completes the job's event and records it.
func (j *Job) Finish(failed bool) {
	limits := j.request.Agent.Limits
	j.event.RawBytes, j.event.ShownBytes = limits.Received(j.raw, failed), limits.Received(j.shown, failed)
	j.event.DurationMS = time.Since(j.started).Milliseconds()
	switch {
	case j.fault != "":
		j.event.Fault = j.fault
	case j.event.Fault != "":
	case j.condenser.Config.Fault != nil:
		j.event.Fault = "config.toml has a fault; see `wtk config`"
	case len(j.condenser.Catalog.Faults) > 0:
		j.event.Fault = "a plugin was skipped; see `wtk doctor`"
	}
	if !j.condenser.DryRun && !j.off && !j.request.explaining {
		spool.Record(j.condenser.Config.Tracking, j.event)
	}
}

func (j *Job) credit(filter *catalog.Filter) {
	j.event.Plugin, j.event.Version = filter.Credit()
}

// keepsOriginals is false if no model will read the text.
func (j *Job) keepsOriginals() bool { return !j.condenser.DryRun && j.event.Kind != spool.Shadow }

func (j *Job) source() recall.Source {
	return recall.Source{Tool: j.event.Tool, Plugin: j.event.Plugin, Version: j.event.Version}
}

func (j *Job) keep(part Part, shown []byte) (id string, err error) {
	if !j.keepsOriginals() {
		return recall.ID(part.Body), nil
	}
	return recall.Open(j.condenser.Config.Recall).Save(j.source(), part.Body, shown, part.Exit != nil && *part.Exit != 0)
}
