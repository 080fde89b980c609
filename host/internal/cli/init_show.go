package cli

import (
	"errors"
	"fmt"

	"github.com/wtk-project/wtk/host/internal/agent"
	"github.com/wtk-project/wtk/host/internal/config"
)

func (r *initRun) showAll() error {
	setups := []agent.Setup{agent.NewSetup(true)}
	if !r.setup.Global {
		setups = append(setups, r.setup)
	}
	var faults []error
	shown := false
	for _, client := range r.namedOrAll() {
		found := false
		for _, setup := range setups {
			report, err := registrationOf(client, setup)
			if faults = append(faults, err); report != "" {
				fmt.Printf("%s, %s:\n%s", client.Title, scopeOf(setup), report)
				found = true
			}
		}
		if !found && (len(r.named) > 0 || client.Present()) {
			fmt.Printf("%s: not set up; run `%s init -g --agent %s`\n", client.Title, config.ProgramName(), client.Name)
			shown = true
		}
		shown = shown || found
	}
	if !shown {
		fmt.Printf("No agent is set up; run `%s init -g`.\n", config.ProgramName())
	}
	return errors.Join(faults...)
}

// registrationOf describes what the agent's files hold of wtk and RTK. A note
// alone does not count, since agents share rules files.
func registrationOf(client agent.Agent, setup agent.Setup) (report string, err error) {
	counts := false
	for _, target := range client.Targets(setup) {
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
	for _, obstacle := range client.Obstacles(setup) {
		report += "  not in force: " + obstacle + "\n"
	}
	return report, err
}
