package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/plugin/install"
	"github.com/wtk-project/wtk/host/internal/plugin/store"
	"github.com/wtk-project/wtk/host/internal/stats/report"
)

// pluginJSON is what list and info print for programs. Its fields stay in later releases.
type pluginJSON struct {
	Name         string   `json:"name"`
	Version      string   `json:"version"`
	Scope        string   `json:"scope"`
	Status       string   `json:"status"`
	Description  string   `json:"description"`
	Kind         string   `json:"kind"`
	License      string   `json:"license"`
	ABI          int      `json:"abi"`
	Host         string   `json:"host"`
	SHA256       string   `json:"sha256"`
	Source       string   `json:"source"`
	Folder       string   `json:"folder"`
	Versions     []string `json:"versions"`
	Filters      []string `json:"filters"`
	Commands     []string `json:"commands"`
	Capabilities []string `json:"capabilities"`
}

func describePlugin(l catalog.Listing) pluginJSON {
	p := pluginJSON{
		Name: l.Name, Version: l.Version, Scope: l.Scope.String(), Status: string(l.Status), Description: l.Description,
		Kind: l.Kind, License: l.License, ABI: l.ABI, Host: l.Host, SHA256: l.SHA256, Source: l.Source, Folder: l.Path(), Versions: []string{l.Version},
		Filters: append([]string{}, l.FilterNames()...), Commands: []string{}, Capabilities: append([]string{}, l.Capabilities...),
	}
	if l.Scope == catalog.User {
		receipt, _ := store.ReceiptIn(p.Folder) // `wtk verify` tells of a damaged one
		p.Source, p.Versions = receipt.Source, append([]string{}, install.Versions(l.Name)...)
	}
	for _, match := range l.Matches {
		for _, command := range match.Commands {
			if (match.Filter != "" || match.Detect) && !slices.Contains(p.Commands, command) {
				p.Commands = append(p.Commands, command)
			}
		}
	}
	if l.Rules != nil {
		for _, name := range l.Rules.Names() {
			p.Commands = append(p.Commands, l.Rules.Filters[name].MatchCommand)
		}
	}
	return p
}

// describePlugins gives the plugins of that name, or all if it is "", and tells of any that are skipped.
func (a *app) describePlugins(name string) []pluginJSON {
	all := []pluginJSON{}
	for _, listing := range a.catalog("").Listings() {
		if name == "" || listing.Name == name {
			all = append(all, describePlugin(listing))
		}
	}
	noteFaults(append(a.catalog("").Faults, untrusted()))
	return all
}

func textOrJSON(command *cobra.Command) *reportFormat {
	format := &reportFormat{name: "text", known: []string{"text", "json"}}
	format.register(command)
	return format
}

func printPluginsJSON[T any](plugins []T) error {
	return report.JSON(os.Stdout, struct {
		Schema  int `json:"schema"`
		Plugins []T `json:"plugins"`
	}{1, plugins})
}

func printRows(rows [][]string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = report.Printable(cell)
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}

func (a *app) pluginListCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "list", Aliases: []string{"ls"}, Short: "List the project's plugins, yours and the bundled ones", Args: cobra.NoArgs,
		Example: `  wtk plugin list
  wtk plugin list --format json`,
	}
	format := textOrJSON(command)
	command.RunE = func(*cobra.Command, []string) error {
		plugins := a.describePlugins("")
		if format.name == "json" {
			return printPluginsJSON(plugins)
		}
		rows := [][]string{{"NAME", "VERSION", "SCOPE", "STATUS", "DESCRIPTION"}}
		for _, p := range plugins {
			rows = append(rows, []string{p.Name, p.Version, p.Scope, p.Status, p.Description})
		}
		for _, name := range install.Installed() {
			if state, _ := store.StateOf(name); state.Version == store.Bundled {
				rows = append(rows, []string{name, install.Versions(name)[0], "user", "not in use", "`wtk plugin use` switches to it."})
			}
		}
		for _, rules := range a.catalog("").Rules() {
			if rules.Path != "" {
				rows = append(rows, []string{rules.Author, "-", rules.Scope.String(), string(catalog.Active), counted(len(rules.Filters), "rule") + " in " + rules.Path})
			}
		}
		return printRows(rows)
	}
	return command
}

func (a *app) pluginInfoCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "info NAME", Short: "Show a plugin's source, versions, licence and commands", Example: "  wtk plugin info git", Args: cobra.ExactArgs(1),
	}
	format := textOrJSON(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		plugins := a.describePlugins(args[0])
		if len(plugins) == 0 || args[0] == "" {
			return fmt.Errorf("there is no plugin named %q here; see `wtk plugin list` and `wtk plugin search`", args[0])
		} else if format.name == "json" {
			return printPluginsJSON(plugins)
		}
		var rows [][]string
		for _, p := range plugins {
			rows = append(rows, [][]string{
				{p.Name + " " + p.Version + " (" + p.Scope + ", " + p.Status + ")"}, {"  description", p.Description},
				{"  licence", p.License}, {"  needs", fmt.Sprintf("wtk %s, ABI %d", p.Host, p.ABI)}, {"  kind", p.Kind}, {"  sha256", p.SHA256},
				{"  source", p.Source}, {"  folder", p.Folder}, {"  versions", strings.Join(p.Versions, ", ")},
				{"  filters", strings.Join(p.Filters, ", ")}, {"  commands", strings.Join(p.Commands, ", ")}, {"  capabilities", strings.Join(p.Capabilities, ", ")},
			}...)
		}
		return printRows(slices.DeleteFunc(rows, func(row []string) bool { return row[len(row)-1] == "" }))
	}
	return command
}
