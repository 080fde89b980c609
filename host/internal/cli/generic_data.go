package cli

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/condense"
)

func (a *app) jsonCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "json [flags] FILE",
		Short: "Show JSON on one line, down to a depth or as keys and types",
		Example: `  wtk json --depth 2 orders.json
  curl -s localhost:8080/orders | wtk json --keys-only -`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			return a.viewFile("json", paths[0], givenFlags(command))
		},
	}
	command.Flags().UintP("depth", "d", 5, "show `N` levels, and only the size of what is deeper")
	command.Flags().Bool("keys-only", false, "show keys and types, and no value")
	return command
}

func (a *app) logCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "log [FILE]",
		Short: "Fold a log, keeping every distinct error",
		Example: `  wtk log app.log
  journalctl -u shop | wtk log`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error { return a.condenseFile("log", append(paths, "-")[0]) },
	}
}

func (a *app) depsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "deps [PATH]",
		Short: "List the dependencies of a project folder or file",
		Example: `  wtk deps
  wtk deps web/package.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			path := append(paths, ".")[0]
			if info, err := os.Stat(path); err != nil || !info.IsDir() {
				return a.viewFile("deps", path, nil)
			}
			return a.view("deps", nil, func(v condense.Viewer) error {
				files, err := v.ProjectFiles(path)
				if err != nil {
					return err
				}
				return eachFile(files, true, func(path string, file *os.File) error { return printView(v.File(path, file)) })
			})
		},
	}
}

func (a *app) envCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "env [-f NAME]",
		Short: "List environment variables, with secrets masked",
		Example: `  wtk env -f aws
  wtk run -- env CI=1 make   # the env program itself`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return errors.New("env takes no operand; use -f NAME to choose variables, or `wtk run -- env ...` to run the env program")
			}
			return nil
		},
		RunE: func(command *cobra.Command, _ []string) error {
			return a.view("env", givenFlags(command), func(v condense.Viewer) error {
				masked, err := v.Environment(os.Environ())
				if err != nil {
					return err
				}
				_, err = os.Stdout.Write(masked)
				return err
			})
		},
	}
	command.Flags().StringP("filter", "f", "", "show only variables whose name contains this `text`")
	return command
}

func (a *app) diffCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "diff [DIFF FLAGS] A B | diff -",
		Short: "Compare files with diff, or condense a diff on standard input",
		Long: `Run the diff program with these arguments and condense its output. The status
is 0 if the files are equal, 1 if they differ and 2 after an error.`,
		Example: `  wtk diff -u old.txt new.txt
  git diff | wtk diff -`,
		DisableFlagParsing: true,
		RunE: func(command *cobra.Command, args []string) error {
			switch strings.Join(args, "\x00") {
			case "-":
				return a.condenseFile("diff", "-")
			case "--help", "-h":
				return command.Help()
			}
			return exitStatus(a.runTyped(append([]string{"diff"}, args...)))
		},
	}
}
