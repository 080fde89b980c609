package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/hook/shell"
	"github.com/wtk-project/wtk/host/internal/plugin/author"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/internal/vectors"
)

func (a *app) pluginNewCommand() *cobra.Command {
	var lang, match string
	var words []string
	var project *author.Project
	command := &cobra.Command{
		Use:   "new NAME",
		Short: "Start a plugin in a new folder, with its kit and a working filter",
		Example: `  wtk plugin new quiet --lang rust --command 'mytool build'
  wtk plugin new tools/quiet --lang rules`,
		Args: func(command *cobra.Command, args []string) (err error) {
			if len(args) != 1 {
				return errors.New("give the plugin's name, and quote a --command of several words")
			}
			if command.Flags().Changed("command") {
				if words, err = shell.Words(match); err != nil {
					return fmt.Errorf("--command needs the words of one command: %w", err)
				}
			}
			project, err = author.NewProject(filepath.Base(args[0]), lang, words)
			return err
		},
		RunE: func(_ *cobra.Command, args []string) error {
			dir := args[0]
			if err := project.Write(dir); err != nil {
				return err
			}
			fmt.Printf("Created %s. The filter is in %s.\nNext: wtk plugin build %s\n", dir, filepath.Join(dir, project.Source), shell.Quote(dir))
			return a.warnOfClashes(dir, words)
		},
	}
	command.Flags().StringVarP(&lang, "lang", "l", "go", "the `language`: "+strings.Join(author.Languages(), ", "))
	command.Flags().StringVarP(&match, "command", "c", "", "filter the output of this `command`")
	return command
}

// warnOfClashes tells of what would surprise the author once a new plugin is installed.
func (a *app) warnOfClashes(dir string, command []string) error {
	bench, err := author.OpenBench(a.catalog(""), dir)
	if err != nil {
		return err
	}
	name := bench.Plugin.Name
	if slices.ContainsFunc(a.catalog("").Plugins(), func(p *catalog.Plugin) bool { return p.Name == name }) {
		fmt.Fprintf(os.Stderr, "Note: once installed, it replaces the whole of the plugin %s that is now in force.\n", name)
	}
	if _, err := bench.Reached(command, nil); err != nil && len(command) > 0 {
		fmt.Fprintf(os.Stderr, "Note: %v.\n", err)
	}
	return nil
}

// projectFolder gives the optional FOLDER argument.
func projectFolder(args []string) string {
	if len(args) == 0 {
		return "."
	}
	return args[0]
}

// openBuilt reads a plugin that is being written and is about to be run.
func (a *app) openBuilt(dir string) (*author.Bench, error) {
	bench, err := author.OpenBench(a.catalog(""), dir)
	if err != nil {
		return nil, err
	}
	build := "wtk plugin build " + shell.Quote(dir)
	if bench.Plugin.SHA256 == "" {
		return nil, fmt.Errorf("%s has not been built; run `%s`", bench.Plugin.Name, build)
	}
	if source := author.Stale(dir); source != "" {
		fmt.Fprintf(os.Stderr, "Note: %s has changed since the last `%s`.\n", source, build)
	}
	return bench, nil
}

func (a *app) pluginBuildCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "build [FOLDER]",
		Short: "Compile a plugin and write its digest into its manifest",
		Long: `Compile a plugin and write its digest into its manifest. The toolchain is chosen
from the folder's files. A filter.wasm that you build by other means is taken as it is.`,
		Example: "  wtk plugin build quiet",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := author.Build(projectFolder(args), os.Stderr); err != nil {
				return err
			}
			plugin, err := a.catalog("").Open(projectFolder(args))
			if err != nil {
				return err
			}
			if err := a.checkPayload(plugin); err != nil {
				return err
			}
			fmt.Printf("Built %s %s: %s has SHA-256 %s\n", plugin.Name, plugin.Version, plugin.PayloadFile(), plugin.SHA256)
			return nil
		},
	}
}

// checkPayload compiles a plugin's module, or every pattern of its rules.
func (a *app) checkPayload(plugin *catalog.Plugin) error {
	if plugin.Rules != nil {
		var faults []error
		for _, name := range plugin.Rules.Names() {
			faults = append(faults, plugin.Rules.Check(name))
		}
		return errors.Join(faults...)
	}
	client := a.trialWorker()
	defer client.Close()
	if fault := client.Load(plugin.Ref()); fault != nil {
		return fault
	}
	return nil
}

func (a *app) pluginTestCommand() *cobra.Command {
	var update bool
	var vectorFile string
	command := &cobra.Command{
		Use:   "test [FOLDER]",
		Short: "Run a plugin's cases in the sandbox",
		Long: `Run a plugin's cases in the sandbox. Each must give its expected reply, twice,
and keep its facts, and the manifest must lead from its command to its filter.`,
		Example: `  wtk plugin test quiet
  wtk plugin test quiet --update`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			bench, err := a.openBuilt(projectFolder(args))
			if err != nil {
				return err
			}
			client := a.trialWorker()
			defer client.Close()
			if vectorFile == "" {
				return bench.Test(client, update, os.Stdout)
			}
			data, err := os.ReadFile(vectorFile)
			if err != nil {
				return err
			}
			all, err := vectors.Parse(data)
			if err != nil {
				return fmt.Errorf("%s: %w", vectorFile, err)
			}
			return bench.Conform(client, all, os.Stdout)
		},
	}
	command.Flags().BoolVarP(&update, "update", "u", false, "accept new replies as the expected ones, unless they lose a fact")
	command.Flags().StringVar(&vectorFile, "vectors", "", "test a kit: send its probe the ABI's request vectors in this `file`")
	command.MarkFlagsMutuallyExclusive("update", "vectors")
	return command
}
