// Package trial runs a plugin's own cases, and a filters.toml's inline tests,
// through the worker and so in the real sandbox.
package trial

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/host/internal/catalog"
	"github.com/wtk-project/wtk/host/internal/worker"
)

// A Result is how one case went.
type Result struct {
	Case cases.Case
	worker.Answer
	Got      []byte   // the reply in the form of the expected file; nil after a Fault
	Lost     []string // the must-keep facts that a reader would not see
	Unstable bool     // a second run gave another reply
}

// Differs reports whether the expected file is missing or holds another reply.
func (r Result) Differs() bool { return r.Case.Expected == nil || !bytes.Equal(r.Got, r.Case.Expected) }

// Err says why the case failed, or gives nil.
func (r Result) Err() error {
	switch {
	case r.Fault != nil:
		return r.Fault
	case r.Unstable:
		return errors.New("two runs gave different replies")
	case len(r.Lost) > 0:
		return fmt.Errorf("it loses %d of its must-keep facts, first %q", len(r.Lost), r.Lost[0])
	case r.Case.Expected == nil:
		return errors.New("it has no expected file")
	case r.Differs():
		return fmt.Errorf("the reply differs from the expected file at %s", firstDifference(r.Got, r.Case.Expected))
	}
	return nil
}

func firstDifference(got, expected []byte) string {
	have, want := strings.SplitAfter(string(got), "\n"), strings.SplitAfter(string(expected), "\n")
	at := 0
	for at < len(have)-1 && at < len(want)-1 && have[at] == want[at] {
		at++
	}
	return fmt.Sprintf("line %d: got %.120q, expected %.120q", at+1, have[at], want[at])
}

// A Report is how all of a plugin's cases went.
type Report struct {
	Results []Result
	Inline  Inline // of a rules-only plugin
}

// Count gives the number of cases and inline tests that ran.
func (r Report) Count() int { return len(r.Results) + r.Inline.Passed + r.Inline.Failed }

// Err names each failure. A plugin with nothing to run fails too.
func (r Report) Err() error {
	if r.Count() == 0 {
		return errors.New("it has no cases; record one with `wtk plugin record -- COMMAND`")
	}
	faults := []error{r.Inline.Err()}
	for _, result := range r.Results {
		if err := result.Err(); err != nil {
			faults = append(faults, fmt.Errorf("case %s: %w", result.Case.Name, err))
		}
	}
	return errors.Join(faults...)
}

// Run loads the plugin and runs its cases. Its error is for a plugin that
// cannot be tried at all; see Report.Err for one that fails.
func Run(client *worker.Client, plugin *catalog.Plugin) (report Report, err error) {
	all, err := cases.Load(plugin.FS)
	if err != nil {
		return report, err
	}
	// A worker that already has this digest compiled would not read the file.
	if _, err := plugin.Module(); err != nil {
		return report, err
	}
	if fault := client.Load(plugin.Ref()); fault != nil {
		return report, fault
	}
	for _, c := range all {
		report.Results = append(report.Results, Case(client, plugin, c))
	}
	if plugin.Rules != nil {
		report.Inline, err = RunInline(client, plugin.Rules, "")
	}
	return report, err
}

// Case runs one case twice, each time in a fresh instance.
func Case(client *worker.Client, plugin *catalog.Plugin, c cases.Case) Result {
	filter, request := plugin.Filter(c.Filter), c.Request()
	request.Filter, request.Options = filter.Name, map[string]string{}
	maps.Copy(request.Options, c.Options)
	maps.Copy(request.Options, filter.Options)
	result := Result{Case: c, Answer: client.Call(filter.Plugin.Ref(), request)}
	if result.Fault != nil {
		return result
	}
	result.Got = cases.Render(result.Reply)
	result.Lost = cases.Missing(c.Keep, cases.Shown(c.Output, result.Reply))
	again := client.Call(filter.Plugin.Ref(), request)
	result.Unstable = again.Fault != nil || !bytes.Equal(cases.Render(again.Reply), result.Got)
	return result
}

// Inline is how the tests inside a filters.toml went.
type Inline struct {
	Text           string // a line for each test, with both texts under a failure
	Passed, Failed int
	Untested       []string // the filters that have no test
}

// Err gives the failures, or nil.
func (i Inline) Err() error {
	if i.Failed == 0 {
		return nil
	}
	var failures strings.Builder
	for line := range strings.Lines(i.Text) {
		if !strings.HasPrefix(line, "ok ") && !strings.HasPrefix(line, "untested ") {
			failures.WriteString(line)
		}
	}
	return errors.New(strings.TrimSuffix(failures.String(), "\n"))
}

// RunInline checks every pattern and runs the inline tests: those of the named
// filter, or all if name is "".
func RunInline(client *worker.Client, rules *catalog.Rules, name string) (Inline, error) {
	filter := rules.Filter(name)
	filter.Options["test"] = "true"
	answer := client.Call(filter.Plugin.Ref(), abi.Request{Filter: filter.Name, Stream: abi.Merged, Options: filter.Options})
	if answer.Fault != nil {
		return Inline{}, answer.Fault
	}
	inline := Inline{Text: string(answer.Reply.Body)}
	for line := range strings.Lines(inline.Text) {
		switch verdict, rest, _ := strings.Cut(line, " "); verdict {
		case "ok":
			inline.Passed++
		case "FAIL":
			inline.Failed++
		case "untested":
			inline.Untested = append(inline.Untested, strings.TrimSpace(rest))
		}
	}
	if answer.Reply.Outcome == abi.Failed && inline.Failed == 0 {
		return inline, errors.New(inline.Text)
	}
	return inline, nil
}
