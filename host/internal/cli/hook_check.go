package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/agent"
	"github.com/wtk-project/wtk/host/internal/hook"
)

func (a *app) hookCheckCommand() *cobra.Command {
	var client string
	var paired bool
	command := &cobra.Command{
		Use:     "check LINE",
		Short:   "Say what the hook would do with a shell line, and what the line can change",
		Example: "  wtk hook check 'git status && go test ./... 2>&1 | tail -50'",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, words []string) error {
			call, err := callOf(client, words)
			if err != nil {
				return err
			}
			host := a.hookHost()
			if host.Paired = paired; !command.Flags().Changed("paired") {
				known, _ := agent.Named(client) // callOf has checked the name
				host.Paired = known.RegisteredPaired()
			}
			printDecision(host.Before(call))
			printEffect(hook.EffectOf(host.Catalog(call.Dir), call.Line))
			return nil
		},
	}
	command.Flags().SetInterspersed(false)
	command.Flags().StringVar(&client, "agent", "claude", "use the permission rules of the agent with this `name`")
	command.Flags().BoolVar(&paired, "paired", false, `decide as "wtk hook --paired" does; by default, as the registered hook does`)
	return command
}

func printDecision(d hook.Decision) {
	switch {
	case d.Line != "":
		fmt.Printf("rewritten: %s\n", d.Line)
	case len(d.Plan.Wrapped()) > 0 || d.Enforce:
		fmt.Printf("left alone: %s\n", d.Reason)
	default:
		fmt.Printf("left alone: %s\n", cmp.Or(d.Plan.SkipReason, "no command in it is wrapped"))
	}
	for _, command := range d.Plan.Commands {
		verdict := cmp.Or(command.Route.Describe(), "condensed by its content")
		if command.SkipReason != "" {
			verdict = "not wrapped: " + command.SkipReason
		}
		fmt.Printf("  %s\n    %s\n", strings.ReplaceAll(command.Text, "\n", " "), verdict)
	}
	switch {
	case d.Allow():
		fmt.Printf("permission: allowed, since %s\n", d.Reason)
	case d.Line != "":
		fmt.Printf("permission: left to the agent, since %s\n", d.Reason)
	}
}

func printEffect(label hook.EffectLabel) {
	fmt.Printf("effect: %s, since %s\n", label.Level, label.Reason)
	if label.Level == hook.ChangesState && label.UnknownReason != "" {
		fmt.Printf("  it may do worse: %s\n", label.UnknownReason)
	}
}
