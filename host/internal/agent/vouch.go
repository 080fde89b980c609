package agent

import (
	"fmt"
	"os/exec"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/hook/shell"
)

// Vouch says why a registered command must not be given to Probe, or gives nil.
// A project's files may be a stranger's, so there a command has to be this very
// binary's hook, spelt as init spells it.
func (a Agent) Vouch(s Setup, command string) error {
	if s.Global {
		return nil
	}
	command = strings.TrimSuffix(command, settings.Guard)
	words, err := shell.Words(command)
	if err != nil || strings.TrimSuffix(command, " --paired") != shell.Quote(words[0])+" hook "+a.Name {
		return fmt.Errorf("%q was not run, since it is not plainly wtk's hook", command)
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return fmt.Errorf("the hook does not run: %q is not found", words[0])
	}
	if !config.ProgramOnPath(words[0]) {
		return fmt.Errorf("%q was not run, since it starts another program than this wtk", command)
	}
	return nil
}
