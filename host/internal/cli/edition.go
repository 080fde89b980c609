package cli

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/plugin/edition"
	"github.com/wtk-project/wtk/internal/tomlfile"
)

// versionText is what follows "wtk version". Manifests are read only if it is asked for.
func (a *app) versionText(args []string) string {
	text := edition.Version + " (" + a.edition.Name + " edition)"
	if len(args) == 0 || !slices.Contains([]string{"--version", "-v", "-V"}, args[0]) {
		return text
	}
	text += "\nLicence: " + edition.License
	for _, manifest := range a.edition.Manifests() {
		if manifest.License != edition.License {
			text += "; the " + manifest.Name + " plugin is " + manifest.License
		}
	}
	return text + ". `wtk edition` lists each plugin's licence and the third-party notices."
}

func (a *app) editionCommand() *cobra.Command {
	var notices bool
	command := &cobra.Command{
		Use:   "edition",
		Short: "Name this edition, each plugin's licence and the third-party code",
		Example: `  wtk edition
  wtk edition --notices`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if notices {
				a.printNotices()
				return nil
			}
			policy := strings.Join(a.edition.Policy(a.config().Policy.AllowedLicenses), ", ")
			rows := [][]string{
				{"wtk " + a.versionText(nil) + ", " + edition.License},
				{"Licences allowed for plugins: " + strings.Replace(policy, "*", "any", 1)},
				{}, {"Plugins:"},
			}
			for _, p := range a.describePlugins("") {
				status := strings.TrimSuffix(p.Scope+", "+p.Status, ", active")
				rows = append(rows, []string{"  " + p.Name, p.Version, p.License, status})
			}
			rows = append(rows, nil, []string{"Third-party code (`wtk edition --notices` prints the texts):"})
			for _, module := range edition.ThirdParty() {
				rows = append(rows, []string{"  " + module[0], module[1]})
			}
			return printRows(rows)
		},
	}
	command.Flags().BoolVar(&notices, "notices", false, "print the full text of each licence and notice")
	return command
}

func (a *app) printNotices() {
	for _, plugin := range a.catalog("").Listings() {
		for _, name := range []string{"LICENSE", "NOTICE"} {
			if text, err := fs.ReadFile(plugin.FS, name); err == nil {
				fmt.Println(printable(fmt.Sprintf("==> plugin %s %s\n\n%s",
					plugin.Name, plugin.License, tomlfile.Plain(text))))
			}
		}
	}
	fmt.Print(edition.Notices)
}
