package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/host/internal/plugin/author"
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
			workspace, err := author.OpenWorkspace(a.catalog(""), dir)
			if err != nil {
				return err
			}
			c, err := workspace.Record(args[dash:], recording)
			if err != nil {
				return err
			}
			saved := filepath.Join(dir, cases.Dir, c.Name)
			fmt.Printf("Recorded %s: %d bytes, exit status %d. Check it for secrets before you share it.\n",
				saved, len(c.Output), c.Exit)
			if len(c.Keep) == 0 {
				fmt.Printf("In %s, fill in \"keep\" with the facts that must stay in view.\n",
					filepath.Join(saved, "case.json"))
			}
			if c.ToolVersion == "" {
				fmt.Println(`The tool's version is not known; fill in "tool_version".`)
			}
			a.printFirstReply(dir, c)
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&recording.Name, "name", "", "the case's `name`; by default it comes from the command")
	flags.StringVarP(&recording.Filter, "filter", "f", "", "the `name` of its filter; by default the manifest decides")
	flags.StringArrayVarP(&recording.Keep, "keep", "k", nil, "a `fact` that must stay in view; may be repeated")
	flags.StringVar(&recording.ToolVersion, "tool-version", "", "the tool's `version`")
	return command
}

// printFirstReply gives a new case its expected file, or says why it has none yet.
func (a *app) printFirstReply(dir string, c cases.Case) {
	client := a.privateWorker()
	defer client.Close()
	var summary string
	workspace, err := a.openBuilt(dir)
	if err == nil {
		summary, err = workspace.AcceptReply(client, c)
	}
	if err != nil {
		fmt.Printf("It has no expected file yet: %v\nOnce the filter handles it, run `wtk plugin test --update`.\n",
			err)
		return
	}
	fmt.Printf("Read the file \"expected\", which holds the filter's reply (%s).\n", summary)
}
