package engine

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
)

// maxSteps bounds the trips to the sandbox that one plan can ask for.
const maxSteps = 64

// A chain is the steps that a rule chose.
type chain struct {
	rule   string
	shadow bool
	steps  []*catalog.Filter
	// dropped says that the engine did without a broken pipeline file.
	dropped bool
}

// plan asks the engine what to do with a result. At most one chain is not a shadow.
func (e *Engine) plan(result Result) ([]chain, error) {
	facts := result.facts()
	reply, err := e.ask(askPlan, facts, result.Text)
	if err != nil {
		return nil, err
	}
	var chains []chain
	steps, dropped := 0, false
	for line := range strings.Lines(reply) {
		verb, operand, _ := strings.Cut(strings.TrimSpace(line), " ")
		step := &catalog.Filter{Name: askMethods, Plugin: e.Plugin, Options: maps.Clone(facts)}
		switch verb {
		case "only":
			e.keepHints(result, operand)
			continue
		case "dropped":
			dropped = true
			continue
		case "rule", "shadow":
			if verb == "rule" && slices.ContainsFunc(chains, func(c chain) bool { return !c.shadow }) {
				return nil, errors.New("the plan has two rules")
			}
			chains = append(chains, chain{rule: operand, shadow: verb == "shadow", dropped: dropped})
			continue
		case "apply":
			step.Options["methods"] = operand
		case "filter":
			if step, err = e.condenser.Catalog.Filter(operand); err != nil {
				return nil, err
			}
		default:
			continue // a later engine may say more
		}
		if steps++; len(chains) == 0 || steps > maxSteps {
			return nil, errors.New("the plan has a step outside a rule, or too many steps")
		}
		last := &chains[len(chains)-1]
		last.steps = append(last.steps, step)
	}
	return chains, nil
}
