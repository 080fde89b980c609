package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/config"
)

func (a *app) configCommand() *cobra.Command {
	var create bool
	command := &cobra.Command{
		Use:   "config",
		Short: "Print the settings in force, and any fault in config.toml",
		Example: `  wtk config
  wtk config --create`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if create {
				if err := config.Create(); err != nil {
					return err
				}
				fmt.Println("Created", config.Path())
				return nil
			}
			note := ""
			if _, err := os.Stat(config.Path()); errors.Is(err, fs.ErrNotExist) {
				note = " does not exist, so these are the defaults"
			}
			fmt.Printf("# %s%s\n%s", config.Path(), note, a.config().TOML())
			return a.config().Fault
		},
	}
	command.Flags().BoolVar(&create, "create", false, "write the defaults to config.toml, unless it exists")
	return command
}

func (a *app) pauseCommand() *cobra.Command {
	return switchCommand("pause", "Turn wtk off until `wtk resume`", config.Pause, "Paused: commands run untouched until `wtk resume`.")
}

func (a *app) resumeCommand() *cobra.Command {
	return switchCommand("resume", "Turn wtk back on after `wtk pause`", config.Resume, "Resumed: output is condensed again.")
}

func switchCommand(name, short string, flip func() error, done string) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: short, Example: "  wtk " + name, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := flip(); err != nil {
				return err
			}
			fmt.Println(done)
			return nil
		},
	}
}
