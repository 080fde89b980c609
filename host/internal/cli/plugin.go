package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/sandbox"
)

func (a *app) pluginCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "plugin",
		Short: "Install, manage and write filter plugins",
		Example: `  wtk plugin list
  wtk plugin install ./my-filter`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	addGroup(command, "Manage plugins:",
		a.pluginListCommand(), a.pluginInfoCommand(), a.pluginSearchCommand(), a.pluginOutdatedCommand(),
		a.pluginInstallCommand(), a.pluginUpdateCommand(), a.pluginRemoveCommand(),
		a.pluginUseCommand(), a.pluginRollbackCommand(), a.pluginSyncCommand(),
		a.pluginSwitchCommand("enable", "Turn a disabled plugin back on", "Enabled"),
		a.pluginSwitchCommand("disable", "Turn a plugin off, also a bundled one", "Disabled"),
	)
	addGroup(command, "Write plugins:",
		a.pluginNewCommand(), a.pluginBuildCommand(), a.pluginRecordCommand(), a.pluginTestCommand())
	addGroup(command, "Publish plugins:",
		a.pluginPackCommand(), a.pluginIndexCommand(), a.pluginWithdrawCommand(), a.pluginKeygenCommand())
	return command
}

func addGroup(parent *cobra.Command, title string, commands ...*cobra.Command) {
	parent.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		parent.AddCommand(command)
	}
}

// privateWorker returns a worker of this command's own, so that a plugin under test
// cannot disturb the resident one. Close it.
func (a *app) privateWorker() *sandbox.Client {
	return &sandbox.Client{OneShot: true, Timeout: time.Duration(a.config().Sandbox.TimeoutMS) * time.Millisecond}
}
