package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/wtk-project/wtk/host/internal/condense"
)

// givenFlags gives a filter's options: each flag that was set, under its own name.
func givenFlags(command *cobra.Command) map[string]string {
	options := map[string]string{}
	command.Flags().Visit(func(flag *pflag.Flag) { options[flag.Name] = flag.Value.String() })
	return options
}

func (a *app) readCommand() *cobra.Command {
	var level string
	var head uint
	command := &cobra.Command{
		Use:   "read [flags] FILE...",
		Short: "Show files in full, without comments, or as an outline",
		Long: `Show files: in full by default. Only whole lines are ever left out, and a
line number is always the file's own. A FILE of - is standard input.`,
		Example: `  wtk read -n main.go
  wtk read -l aggressive src/cart.ts   # imports and declarations
  wtk read --tail-lines 20 notes.md`,
		Args: func(_ *cobra.Command, paths []string) error {
			if !slices.Contains([]string{"none", "minimal", "aggressive"}, level) {
				return fmt.Errorf("--level is %q; use none, minimal or aggressive", level)
			}
			if len(paths) == 0 {
				return errors.New("name a file, or - for standard input")
			}
			return nil
		},
		RunE: func(command *cobra.Command, paths []string) error {
			options := givenFlags(command)
			if level == "none" {
				delete(options, "level")
			}
			return a.view("read", options, func(v condense.Viewer) error {
				return eachFile(paths, len(paths) > 1 && len(options) > 0, func(path string, file *os.File) error {
					switch {
					case len(options) == 0:
						return v.Copy(os.Stdout, file)
					case options["head-lines"] != "":
						return printView(v.File(path, condense.FirstLines(file, head)))
					}
					return printView(v.File(path, file))
				})
			})
		},
	}
	flags := command.Flags()
	flags.StringVarP(&level, "level", "l", "none", "`none`, minimal (no comments or blank lines) or aggressive (declarations only)")
	flags.BoolP("line-numbers", "n", false, "number the lines")
	flags.UintP("max-lines", "m", 0, "show a longer file as an outline of `N` lines")
	flags.UintVar(&head, "head-lines", 0, "show the first `N` lines")
	flags.Uint("tail-lines", 0, "show the last `N` lines")
	command.MarkFlagsMutuallyExclusive("max-lines", "head-lines", "tail-lines")
	return command
}

// eachFile goes on past a file that fails, as cat does.
func eachFile(paths []string, headed bool, use func(path string, file *os.File) error) error {
	var faults []error
	for _, path := range paths {
		faults = append(faults, withFile(path, func(file *os.File) error {
			if headed {
				fmt.Printf("==> %s <==\n", path)
			}
			return use(path, file)
		}))
	}
	return errors.Join(faults...)
}

func (a *app) smartCommand() *cobra.Command {
	var model string
	command := &cobra.Command{
		Use:     "smart FILE",
		Short:   "Describe a source file in two lines",
		Example: "  wtk smart src/cart.ts",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			if model != "heuristic" {
				return fmt.Errorf("--model is %q, and wtk has only heuristic; leave the flag out", model)
			}
			return a.viewFile("smart", paths[0], nil)
		},
	}
	command.Flags().StringVarP(&model, "model", "m", "heuristic", "how to describe it; there is one `way`")
	command.Flags().Bool("force-download", false, "accepted as RTK does; nothing is downloaded")
	return command
}
