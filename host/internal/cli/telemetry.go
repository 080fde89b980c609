package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

func (a *app) telemetryCommand() *cobra.Command {
	const none = "wtk has no telemetry"
	say := func(use, short, text string) *cobra.Command {
		return &cobra.Command{
			Use: use, Short: short, Example: "  wtk telemetry " + use, Args: cobra.NoArgs,
			Run: func(*cobra.Command, []string) { fmt.Println(none + text) },
		}
	}
	const status = ". Its history stays on this machine, and `wtk gain --reset` deletes it."
	command := say("telemetry", "Say that wtk has no telemetry", status)
	command.Example = "  wtk telemetry status"
	enable := say("enable", "Fail: there is nothing to enable", "")
	enable.RunE = func(*cobra.Command, []string) error { return errors.New(none + ", so there is nothing to enable") }
	command.AddCommand(
		say("status", "Say that there is none", status),
		say("disable", "Do nothing: there is nothing to disable", ", so there is nothing to disable."),
		say("forget", "Do nothing: nothing was ever sent", ", so nothing was sent. `wtk gain --reset` deletes the local history."),
		enable,
	)
	return command
}
