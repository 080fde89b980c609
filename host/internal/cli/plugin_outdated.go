package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/plugin/install"
	"github.com/wtk-project/wtk/host/internal/plugin/store"
)

func (a *app) pluginOutdatedCommand() *cobra.Command {
	r := &installRun{}
	command := &cobra.Command{
		Use:   "outdated",
		Short: "List the plugins that have a newer version, or whose version is withdrawn",
		Long: `Ask the source of each of your plugins, and of those that a trusted project pins.
WANTED is what "wtk plugin update" would install, and LATEST is the newest release
whatever the constraint. Nothing is installed.`,
		Example: `  wtk plugin outdated
  wtk plugin outdated --project --format json`,
		Args: cobra.NoArgs,
	}
	r.projectFlag(command)
	format := textOrJSON(command)
	command.RunE = a.withInstaller(r, func([]string) error {
		scopes := []install.Scope{r.project}
		if !r.inProject {
			scopes = r.installer.ActiveScopes()
			defer printNotes(store.CheckTrust(""))
		}
		plugins, err := r.installer.Outdated(scopes...)
		if r.line.end(); err != nil {
			err = errors.New(printable(err.Error()))
		}
		switch {
		case format.name == "json":
			return errors.Join(err, printPluginsJSON(plugins))
		case len(plugins) > 0:
			return errors.Join(err, printOutdated(plugins))
		case err == nil:
			fmt.Println("No plugin is outdated.")
		}
		return err
	})
	return command
}

func printOutdated(plugins []install.Outdated) error {
	rows := [][]string{{"NAME", "SCOPE", "CONSTRAINT", "CURRENT", "WANTED", "LATEST"}}
	for _, p := range plugins {
		row := []string{p.Name, p.Scope, cmp.Or(p.Constraint, "-"), p.Current, cmp.Or(p.Wanted, "-"),
			cmp.Or(p.Latest, "-")}
		if p.Withdrawn != "" {
			row[len(row)-1] += fmt.Sprintf("  (%s is withdrawn: %s)", p.Current, p.Withdrawn)
		}
		rows = append(rows, row)
	}
	return printRows(rows)
}
