package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/hook"
)

func (a *app) whichCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "which COMMAND",
		Short: "Say which filter a command gets, or why it gets none",
		Long:  "Say which filter a command gets, deciding as the hook does. The status is 1 if it gets none.",
		Example: `  wtk which git status
  wtk which 'go test ./... 2>&1 | tail -50'`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, words []string) error {
			call, err := callOf("claude", words)
			if err != nil {
				return err
			}
			plan := a.hookHost().Before(hook.Call{Line: call.Line}).Plan
			if len(plan.Commands) == 0 {
				fmt.Println("no filter:", cmp.Or(plan.SkipReason, "the line holds no command"))
			}
			for _, command := range plan.Commands {
				verdict := command.Route.Describe()
				if command.SkipReason != "" {
					verdict = "no filter: " + a.catalog("").WhyNoFilter(command.Route, command.SkipReason)
				}
				if len(plan.Commands) > 1 {
					verdict = strings.ReplaceAll(command.Text, "\n", " ") + ": " + verdict
				}
				fmt.Println(printable(verdict))
			}
			a.printCatalogNotes()
			if len(plan.Wrapped()) == 0 {
				return exitStatus(statusFailed)
			}
			return nil
		},
	}
	command.Flags().SetInterspersed(false)
	return command
}
