package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/agents"
	"github.com/wtk-project/wtk/host/internal/hook"
	"github.com/wtk-project/wtk/host/internal/self"
	"github.com/wtk-project/wtk/host/internal/worker"
)

func (a *app) hookHost() hook.Host {
	return hook.Host{Config: a.config(), Catalog: a.catalog, Ambiguous: ambiguous, Program: self.Command()}
}

func (a *app) hookCommand() *cobra.Command {
	var paired bool
	command := &cobra.Command{
		Use:   "hook AGENT",
		Short: "Answer an agent's hook event on standard input",
		Long: `Answer an agent's hook event on standard input. "wtk init" registers this.
Whatever the event, it exits with status 0, so that it never blocks a command.`,
		Example: `  echo '{"tool_name":"Bash","tool_input":{"command":"go test ./..."}}' | wtk hook claude
  wtk hook check 'git status && go test ./...'`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			agent, err := agents.Named(args[0])
			if err != nil {
				return err
			}
			host := a.hookHost()
			host.Notice = a.hurry()
			host.Paired, host.Wake = paired, worker.Wake
			if err := answer(agent, host); err != nil {
				fmt.Fprintf(os.Stderr, "wtk: the event is left unanswered: %v\n", err)
			}
			return nil
		},
	}
	command.Flags().BoolVar(&paired, "paired", false, "the hook also gets the event after a run, and condenses read-only commands then")
	command.AddCommand(a.hookCheckCommand())
	return command
}

func answer(agent agents.Agent, host hook.Host) (err error) {
	defer func() {
		// A panic exits with status 2, which agents take as an order to block the command.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	payload, err := io.ReadAll(io.LimitReader(os.Stdin, agents.MaxEventSize+1))
	if err != nil {
		return err
	}
	if len(payload) > agents.MaxEventSize {
		return fmt.Errorf("it is over the limit of %d MiB", agents.MaxEventSize>>20)
	}
	reply, err := agent.Answer(host, payload)
	if err == nil {
		_, err = os.Stdout.Write(reply)
	}
	return err
}
