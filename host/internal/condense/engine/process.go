package engine

import (
	"errors"
	"math"
	"slices"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/limits"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/sandbox"
	"github.com/wtk-project/wtk/host/internal/stats/spool"
)

// An Outcome is what became of a result.
type Outcome struct {
	Text    string // what to send: the result's own text unless Changed
	Changed bool
	Rule    string // the rule that applied, if one did
	// Fault says why the text was left as it is, if something went wrong.
	Fault string
	// Transient says that the fault came of the moment (a deadline, a lost worker,
	// a full disk), so that the same result may be changed another time.
	Transient bool
	// Shadows is what each rule in shadow mode would have sent.
	Shadows []Outcome
}

// Process gives the text to send for a result. It keeps the original for recall
// if anything is hidden, and records the saving, unless the condenser is on a
// dry run. It never fails: see Outcome.Fault.
func (e *Engine) Process(result Result) Outcome {
	outcome := Outcome{Text: result.Text}
	if result.Text == "" || len(result.Text) > sandbox.MaxInput || e.ruledOut(result) {
		return outcome
	}
	chains, err := e.plan(result)
	if err != nil {
		outcome.Fault = "the engine reported an error" // its own words might quote the result
		if fault, ok := errors.AsType[*sandbox.Fault](err); ok {
			outcome.Fault = fault.Kind
		}
		outcome.Transient = transient(outcome.Fault)
		job := e.begin(result)
		job.Event.Fault = outcome.Fault
		job.Pass(len(result.Text))
		e.record(job, result)
		return outcome
	}
	var shadows []Outcome
	for _, chain := range chains {
		if chain.shadow {
			shadows = append(shadows, e.run(result, chain))
		} else {
			outcome = e.run(result, chain)
		}
	}
	outcome.Shadows = shadows
	return outcome
}

func transient(fault string) bool {
	return slices.Contains([]string{sandbox.FaultTimeout, sandbox.FaultLoad, sandbox.FaultWorker, condense.FaultStore}, fault)
}

func (e *Engine) begin(result Result) *condense.Job {
	condenser := *e.condenser
	// All of a request arrives. After a tool the agent may still cut the result, so
	// no saving is claimed beyond its limit for shell output, which is the lowest.
	limit := math.MaxInt
	if result.Site == AfterTool {
		limit = limits.Named(result.Agent).Success
	}
	condenser.Agent = limits.Agent{Name: result.Agent, Success: limit, Failure: limit}
	job := condenser.Begin(spool.After, catalog.Route{Tool: result.Tool, Args: result.args()})
	job.Event.Project, job.Event.Plugin, job.Event.Version = result.Dir, e.Plugin.Name, e.Plugin.Version
	return job
}

func (e *Engine) run(result Result, chain chain) Outcome {
	if len(chain.steps) == 0 {
		return Outcome{Text: result.Text, Rule: chain.rule}
	}
	job := e.begin(result)
	job.Steps, job.Event.Rule = chain.steps, chain.rule
	if chain.shadow {
		job.DryRun, job.Event.Kind = true, spool.Shadow
	}
	shown := job.Condense(condense.Part{Body: []byte(result.Text), Stream: abi.Merged, First: true, Last: true})
	outcome := Outcome{Text: string(shown), Changed: len(shown) < len(result.Text), Rule: chain.rule}
	outcome.Fault, outcome.Transient = job.Event.Fault, transient(job.Event.Fault)
	if chain.dropped && job.Event.Fault == "" {
		job.Event.Fault = "a pipeline file was dropped; see `wtk pipeline validate`"
	}
	e.record(job, result)
	return outcome
}

// record files the job's event. A shadow's is filed although it keeps no original.
func (e *Engine) record(job *condense.Job, result Result) {
	job.DryRun = e.condenser.DryRun
	job.Finish(result.Failed)
}
