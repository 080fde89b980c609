package condense

import (
	"bytes"
	"slices"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
)

const (
	// minSize is the smallest output, in bytes, that is worth a trip to the sandbox.
	minSize = 64
	// maxDetected bounds the filters that a wrapper script's output goes through.
	maxDetected = 4
	// genericFilter serves a wrapper script in which no tool is recognised.
	genericFilter = "terminal"
)

// A draft is filtered text that the guard has not judged yet.
type draft struct {
	text    []byte
	hidden  int
	kinds   []string
	foreign []string // those that changed it and are not bundled
	scope   string   // follows the count in a marker of a stream that comes in parts
}

// worthFiltering is false for tiny outputs and for binary data.
func worthFiltering(body []byte) bool {
	return len(body) >= minSize && bytes.IndexByte(body[:min(len(body), 8<<10)], 0) < 0
}

// filter passes part through each of the job's filters. One failure voids them all.
func (j *Job) filter(part Part) (d draft, changed bool) {
	d.text = part.Body
	filters := j.filters(part.Body)
	known := slices.ContainsFunc(filters, func(f *catalog.Filter) bool { return f.Name != genericFilter })
	if j.request.Digest != nil && (!known || part.Exit != nil && *part.Exit == 0) {
		filters = append(filters, j.request.Digest)
	}
	for _, filter := range filters {
		answer := j.condenser.Worker.Call(filter.Plugin.Ref(), abi.Request{
			Filter: filter.Name, Args: j.request.Route.Args, Exit: part.Exit, Stream: part.Stream,
			Partial: j.request.Selected || !part.First || !part.Last, Options: filter.Options, Body: d.text,
		})
		j.noteAnswer(filter, answer)
		reply := answer.Reply
		if answer.Fault != nil || reply.Outcome == abi.Failed {
			j.credit(filter)
			j.skipReason = "a filter failed"
			j.broken, j.fault = true, "reported an error" // its own words might quote the output
			if answer.Fault != nil {
				j.fault = answer.Fault.Kind
			}
			return d, false
		}
		if reply.Outcome != abi.Changed || bytes.Equal(reply.Body, d.text) {
			continue
		}
		if !changed {
			j.credit(filter)
		}
		d.add(filter, reply)
		changed = true
	}
	return d, changed
}

func (d *draft) add(filter *catalog.Filter, reply abi.Reply) {
	hidden := reply.Hidden
	if author := filter.Author(); author != "" {
		d.foreign = append(d.foreign, author)
		hidden = max(hidden, countLines(d.text)-countLines(reply.Body)) // it need not own up to a cut
	}
	d.text, d.hidden, d.kinds = reply.Body, d.hidden+hidden, append(d.kinds, reply.Kinds...)
}

// filters lists what to apply to body. A tool that was recognised in an earlier
// part is still expected in later ones.
func (j *Job) filters(body []byte) []*catalog.Filter {
	if len(j.request.Steps) > 0 {
		return slices.Clone(j.request.Steps)
	}
	own := j.request.Route.Filter
	if j.request.Route.Detect {
		for _, found := range j.condenser.Catalog.Detect(body) {
			same := func(f *catalog.Filter) bool { return f != nil && f.Name == found.Name }
			if len(j.detected) < maxDetected && !same(own) && !slices.ContainsFunc(j.detected, same) {
				j.detected = append(j.detected, found)
			}
		}
	}
	filters := slices.Clone(j.detected)
	if own != nil {
		filters = append(filters, own)
	}
	if j.request.Route.Detect && len(j.detected) == 0 && (own == nil || own.Name != genericFilter) {
		if generic, err := j.condenser.Catalog.Filter(genericFilter); err == nil {
			filters = append(filters, generic)
		}
	}
	return filters
}

func countLines(text []byte) int {
	n := bytes.Count(text, []byte("\n"))
	if len(text) > 0 && text[len(text)-1] != '\n' {
		n++
	}
	return n
}
