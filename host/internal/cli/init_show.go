package cli

import (
	"errors"
	"fmt"

	"github.com/wtk-project/wtk/host/internal/agents"
	"github.com/wtk-project/wtk/host/internal/self"
)

func (r *initRun) showAll() error {
	setups := []agents.Setup{agents.NewSetup(true)}
	if !r.setup.Global {
		setups = append(setups, r.setup)
	}
	var faults []error
	shown := false
	for _, agent := range r.namedOrAll() {
		found := false
		for _, setup := range setups {
			report, err := registrationOf(agent, setup)
			if faults = append(faults, err); report != "" {
				fmt.Printf("%s, %s:\n%s", agent.Title, scopeOf(setup), report)
				found = true
			}
		}
		if !found && (len(r.named) > 0 || agent.Present()) {
			fmt.Printf("%s: not set up; run `%s init -g --agent %s`\n", agent.Title, self.Name(), agent.Name)
			shown = true
		}
		shown = shown || found
	}
	if !shown {
		fmt.Printf("No agent is set up; run `%s init -g`.\n", self.Name())
	}
	return errors.Join(faults...)
}

// registrationOf describes what the agent's files hold of wtk and RTK. A note
// alone does not count, since agents share rules files.
func registrationOf(agent agents.Agent, setup agents.Setup) (report string, err error) {
	counts := false
	for _, target := range agent.Targets(setup) {
		state, fault := target.State()
		err = errors.Join(err, fault)
		counts = counts || state.RTK || state.Installed && !target.Note
		if state.Installed || state.RTK {
			report += "  " + target.Path + "\n"
		}
		for _, command := range state.Commands {
			report += "    " + command + "\n"
		}
		if state.RTK {
			report += "    RTK's hook is active; init with --auto-patch replaces it\n"
		}
	}
	if !counts {
		return "", err
	}
	for _, obstacle := range agent.Obstacles(setup) {
		report += "  not in force: " + obstacle + "\n"
	}
	return report, err
}
