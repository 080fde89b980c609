package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/stats/report"
)

// A reportFormat is the --format flag of a report.
type reportFormat struct {
	name  string
	known []string
}

func (f *reportFormat) String() string { return f.name }
func (f *reportFormat) Type() string   { return "name" }

func (f *reportFormat) Set(name string) error {
	if f.name = strings.ToLower(name); !slices.Contains(f.known, f.name) {
		return fmt.Errorf("use one of %s", strings.Join(f.known, ", "))
	}
	return nil
}

func (f *reportFormat) register(command *cobra.Command) {
	command.Flags().VarP(f, "format", "f", "one of "+strings.Join(f.known, ", "))
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(f.known, cobra.ShellCompDirectiveNoFileComp))
}

// print writes data for programs, or page for people.
func (f *reportFormat) print(data any, page report.Page) error {
	switch f.name {
	case "json":
		return report.JSON(os.Stdout, data)
	case "html":
		return report.HTML(os.Stdout, page)
	}
	return report.TerminalOf(os.Stdout).Write(os.Stdout, page)
}

// atLeastOne makes a smaller value of a flag a usage error.
func atLeastOne(flag string, value *int) cobra.PositionalArgs {
	return func(*cobra.Command, []string) error {
		if *value < 1 {
			return fmt.Errorf("--%s needs a number of 1 or more", flag)
		}
		return nil
	}
}
