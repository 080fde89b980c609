package proxy

import (
	"sync/atomic"

	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/condense/engine"
	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/plugin/edition"
)

// maxEngines bounds the results that are condensed at once, each of which may need a worker.
const maxEngines = 4

// engines opens the engine afresh for each new result, as a hook does, so that
// a change to the settings, the pipelines or a plugin needs no restart.
type engines struct {
	edition edition.Edition
	turns   chan struct{}
	fault   atomic.Pointer[string] // why the last use failed, if it did
}

func newEngines(e edition.Edition) *engines {
	return &engines{edition: e, turns: make(chan struct{}, maxEngines)}
}

func (e *engines) with(dir string, use func(*engine.Engine) error) {
	e.turns <- struct{}{}
	defer func() { <-e.turns }()
	settings := config.Load()
	condenser := condense.New(settings, catalog.LoadForUser(e.edition, settings.Policy.AllowedLicenses))
	defer condenser.Close()
	opened, err := engine.Open(condenser, dir)
	if err == nil {
		err = use(opened)
	}
	if err != nil {
		e.fault.Store(new(err.Error()))
	} else {
		e.fault.Store(nil)
	}
}

// warm compiles the engine before the first result needs it.
func (e *engines) warm() { e.with("", (*engine.Engine).Load) }

func (e *engines) condense(result engine.Result) (outcome engine.Outcome) {
	if condense.IsUnmarked([]byte(result.Text)) {
		return outcome
	}
	e.with(result.Dir, func(opened *engine.Engine) error {
		outcome = opened.Process(result)
		return nil // Process records its own faults in the history
	})
	return outcome
}
