package agent

import (
	"cmp"
	"os"

	"github.com/wtk-project/wtk/host/internal/condense"
)

// Reader returns the named agent as a reader of results, with its output limits.
// Any name will do: one that is not known gets the usual limits.
func Reader(name string) condense.Agent {
	known, _ := Named(name)
	return condense.Agent{Name: name, Limits: cmp.Or(known.limits, condense.UsualLimits)}
}

// Current is Reader for the agent that started this process.
func Current() condense.Agent {
	for _, agent := range All() {
		if agent.variable != "" && os.Getenv(agent.variable) != "" {
			if agent.configuredLimits != nil {
				return condense.Agent{Name: agent.Name, Limits: agent.configuredLimits("")}
			}
			return Reader(agent.Name)
		}
	}
	return Reader("")
}
