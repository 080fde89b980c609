package condense

import (
	"errors"
	"fmt"

	"github.com/wtk-project/wtk/abi"
)

// View gives the form of body that was asked for by name, such as an outline or
// masked variables. Unlike Condense it may be longer than body, and a failure is
// an error rather than body itself. The marker is nil if nothing was hidden.
func (j *Job) View(body []byte) (text, marker []byte, err error) {
	filter := j.Route.Filter
	answer := j.Worker.Call(filter.Plugin.Ref(), abi.Request{Filter: filter.Name, Args: j.Route.Args, Stream: abi.Merged, Options: j.Options, Body: body})
	d := draft{text: body}
	switch {
	case answer.Fault != nil:
		j.Event.Fault = answer.Fault.Kind
		return nil, nil, fmt.Errorf("plugin %s: %w; see `wtk doctor`", filter.Plugin.Name, answer.Fault)
	case answer.Reply.Outcome == abi.Failed:
		return nil, nil, errors.New(string(answer.Reply.Body))
	case answer.Reply.Outcome == abi.Changed:
		d.add(filter, answer.Reply)
	}
	if d.hidden == 0 && len(d.foreign) == 0 {
		j.Pass(len(d.text)) // a range or a listing is no saving
		return d.text, nil, nil
	}
	if id, err := j.keep(Part{Body: body}, d.text); err == nil {
		marker, j.Event.Marked = d.marker(id), true
	} else {
		marker = fmt.Appendf(nil, "[wtk: %d lines hidden]\n", d.hidden) // the file itself is the way back
	}
	j.raw, j.shown = j.raw+len(body), j.shown+len(d.text)+len(marker)
	return d.text, marker, nil
}
