package install

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent"
	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook/shell"
)

// VerifyHooks checks each place where an agent has wtk registered.
func VerifyHooks() []Finding {
	var findings []Finding
	seen := map[string]bool{}
	for _, client := range agent.All() {
		for _, setup := range []agent.Setup{agent.NewSetup(true), agent.NewSetup(false)} {
			for _, target := range client.Targets(setup) {
				state, err := target.State()
				if target.Note || seen[target.Path] || err == nil && !state.Installed {
					continue
				}
				seen[target.Path] = true
				faults := []error{err}
				for _, command := range state.Commands {
					faults = append(faults, checkCommand(client, setup, command))
				}
				for _, obstacle := range client.Obstacles(setup) {
					faults = append(faults, errors.New(obstacle))
				}
				findings = append(findings, Finding{Subject: "hook of " + client.Title, Detail: target.Path})
				if err := errors.Join(faults...); err != nil {
					findings[len(findings)-1].Err = fmt.Errorf("%s: %w", target.Path, err)
				}
			}
		}
	}
	return findings
}

func checkCommand(client agent.Agent, setup agent.Setup, command string) error {
	const fix = "run `wtk init` for this agent again"
	if !setup.Global { // a project's settings may hold any command, so it is not run
		if words, err := shell.Words(strings.TrimSuffix(command, settings.Guard)); err == nil && len(words) > 0 {
			if _, err := exec.LookPath(words[0]); err != nil {
				return fmt.Errorf("%w; %s", err, fix)
			}
		}
		return nil
	}
	// The user's own settings can be why the sample line is left alone; `wtk doctor` looks into that.
	if err := client.Probe(command, "."); err != nil && !errors.Is(err, agent.ErrNotRewritten) {
		return fmt.Errorf("%w; %s", err, fix)
	}
	return nil
}
