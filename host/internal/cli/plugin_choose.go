package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

func (a *app) pluginUseCommand() *cobra.Command {
	r := &installRun{}
	return &cobra.Command{
		Use:   "use NAME@VERSION",
		Short: "Switch to another installed version",
		Example: `  wtk plugin use bazel@1.0.0
  wtk plugin use git@bundled`,
		Args: cobra.RangeArgs(1, 2),
		RunE: a.installing(r, func(args []string) error {
			name, version, _ := strings.Cut(strings.Join(args, "@"), "@")
			done, err := r.user.Use(name, version)
			return r.report(name, "Using", done, err)
		}),
	}
}

func (a *app) pluginRollbackCommand() *cobra.Command {
	r := &installRun{}
	return &cobra.Command{
		Use: "rollback NAME", Short: "Switch back to the version that was in use before", Example: "  wtk plugin rollback bazel", Args: cobra.ExactArgs(1),
		RunE: a.installing(r, func(args []string) error {
			done, err := r.user.Rollback(args[0])
			return r.report(args[0], "Using", done, err)
		}),
	}
}

func (a *app) pluginRemoveCommand() *cobra.Command {
	r := &installRun{}
	command := &cobra.Command{
		Use: "remove NAME[@VERSION]...", Aliases: []string{"uninstall"}, Short: "Delete a plugin, or one version of it",
		Example: `  wtk plugin remove bazel
  wtk plugin remove bazel@1.0.0`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.installing(r, func(args []string) error {
			return forEach(args, func(text string) (err error) {
				switch name, version, _ := strings.Cut(text, "@"); {
				case !r.inProject:
					err = r.user.Remove(name, version)
				case version != "":
					err = errors.New("a project pins one version of a plugin; give the name alone")
				default:
					err = r.project.Remove(name)
				}
				if err == nil {
					fmt.Printf("Removed %s.\n", text)
				}
				return err
			})
		}),
	}
	r.projectFlag(command)
	return command
}

func (a *app) pluginSwitchCommand(verb, short, done string) *cobra.Command {
	r := &installRun{}
	return &cobra.Command{
		Use: verb + " NAME...", Short: short, Example: "  wtk plugin " + verb + " git", Args: cobra.MinimumNArgs(1),
		RunE: a.installing(r, func(names []string) error {
			return forEach(names, func(name string) error {
				err := r.user.SetDisabled(name, verb == "disable")
				if err == nil {
					fmt.Printf("%s %s.\n", done, name)
				}
				return err
			})
		}),
	}
}
