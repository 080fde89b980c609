package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/rtk"
)

func (a *app) importCommand() *cobra.Command {
	var dryRun bool
	rtk := &cobra.Command{
		Use:   "rtk",
		Short: "Bring over RTK's settings, filters and history",
		Long: `Bring over RTK's config.toml, filters.toml and history.db. RTK's files are not
changed, settings and filters that you gave wtk are kept, and whatever has no
equivalent is named. Importing again adds only what is new.`,
		Example: "  wtk import rtk --dry-run\n  wtk import rtk",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return rtk.Import(os.Stdout, a.catalog(""), dryRun)
		},
	}
	rtk.Flags().BoolVar(&dryRun, "dry-run", false, "say what would be done, and write nothing")
	command := &cobra.Command{
		Use: "import", Short: "Bring over another tool's settings and history", Example: "  wtk import rtk", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(rtk)
	return command
}
