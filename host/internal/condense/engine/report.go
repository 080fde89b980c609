package engine

// Show describes the rules in force, and the files that were dropped.
func (e *Engine) Show() (string, error) { return e.ask(askShow, nil, "") }

// Validate checks the files. The error lists every fault.
func (e *Engine) Validate() (string, error) { return e.ask(askValidate, nil, "") }

// Explain says which rules a result meets, and why it misses the others.
func (e *Engine) Explain(result Result) (string, error) {
	return e.ask(askExplain, result.facts(), result.Text)
}

// Methods lists what a rule can use.
func (e *Engine) Methods() (string, error) { return e.ask(askList, nil, "") }
