// Package limits knows how much of a command's output each agent passes on to
// its model.
package limits

import "os"

// An Agent is a reader of output and its limits, in bytes.
type Agent struct {
	Name      string // "" if it is not known
	variable  string // set in the environment of its commands
	Success   int
	Failure   int
	Previewed bool // past the limit, a success becomes a short preview and a file to read
}

// unknown gets the most common limit.
var unknown = Agent{Success: 30_000, Failure: 30_000}

var agents = []Agent{
	{"claude", "CLAUDECODE", 30_000, 10_000, true},
	{"codex", "CODEX_THREAD_ID", 40_000, 40_000, false},
	{"gemini", "GEMINI_CLI", 40_000, 40_000, false},
	{"copilot", "COPILOT_CLI", 20_480, 20_480, true},
	{"opencode", "OPENCODE", 20_480, 20_480, false},
}

// Named gives the limits of the agent with this name.
func Named(name string) Agent {
	for _, agent := range agents {
		if agent.Name == name {
			return agent
		}
	}
	other := unknown
	other.Name = name
	return other
}

// Current gives the limits of the agent that started this process.
func Current() Agent {
	for _, agent := range agents {
		if os.Getenv(agent.variable) != "" {
			return agent
		}
	}
	return unknown
}

// Received is how many bytes of an output of this size reach the model at most.
func (a Agent) Received(size int, failed bool) int {
	if failed {
		return min(size, a.Failure)
	}
	return min(size, a.Success)
}
