package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/host/internal/plugin/author"
	"github.com/wtk-project/wtk/host/internal/plugin/install"
)

func (a *app) pluginRecordCommand() *cobra.Command {
	var recording author.Recording
	command := &cobra.Command{
		Use:   "record [FOLDER] -- COMMAND [ARG...]",
		Short: "Run a command and keep its output as a case",
		Long: `Run a command in the working directory and keep its output as a case of the
plugin in FOLDER. Unless --tool-version is given or the tool is named by a path,
the tool is then run with --version.`,
		Example: `  wtk plugin record quiet -- mytool build
  wtk plugin record --name failing --keep 'main.c:12' -- mytool build`,
		Args: func(command *cobra.Command, args []string) error {
			if dash := command.ArgsLenAtDash(); dash < 0 || dash > 1 || dash == len(args) {
				return errors.New("give the command to record after --")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			dash := command.ArgsLenAtDash()
			dir := projectFolder(args[:dash])
			bench, err := author.OpenBench(a.catalog(""), dir)
			if err != nil {
				return err
			}
			c, err := bench.Record(args[dash:], recording)
			if err != nil {
				return err
			}
			saved := filepath.Join(dir, cases.Dir, c.Name)
			fmt.Printf("Recorded %s: %d bytes, exit status %d. Check it for secrets before you share it.\n", saved, len(c.Output), c.Exit)
			if len(c.Keep) == 0 {
				fmt.Printf("In %s, fill in \"keep\" with the facts that must stay in view.\n", filepath.Join(saved, "case.json"))
			}
			if c.ToolVersion == "" {
				fmt.Println(`The tool's version is not known; fill in "tool_version".`)
			}
			return a.firstReply(dir, c)
		},
	}
	flags := command.Flags()
	flags.StringVar(&recording.Name, "name", "", "the case's `name`; by default it comes from the command")
	flags.StringVarP(&recording.Filter, "filter", "f", "", "the `name` of its filter; by default the manifest decides")
	flags.StringArrayVarP(&recording.Keep, "keep", "k", nil, "a `fact` that must stay in view; may be repeated")
	flags.StringVar(&recording.ToolVersion, "tool-version", "", "the tool's `version`")
	return command
}

// firstReply gives a new case its expected file, if the plugin has a sound reply yet.
func (a *app) firstReply(dir string, c cases.Case) error {
	bench, err := a.openBuilt(dir)
	if err == nil {
		client := a.trialWorker()
		defer client.Close()
		result := install.TestCase(client, bench.Plugin, c)
		if err = author.Unsound(result); err == nil {
			fmt.Printf("Read the file \"expected\", which holds the filter's reply (%s).\n", author.Summary(result))
			return bench.Expect(c, result.Got)
		}
	}
	fmt.Printf("It has no expected file yet: %v\nOnce the filter handles it, run `wtk plugin test --update`.\n", err)
	return nil
}
