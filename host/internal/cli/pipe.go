package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/run"
	"github.com/wtk-project/wtk/host/internal/stats/spool"
)

func (a *app) pipeCommand() *cobra.Command {
	var filter string
	var passthrough bool
	command := &cobra.Command{
		Use:   "pipe [-f NAME]",
		Short: "Condense standard input",
		Long:  "Condense standard input. Without -f the filter is chosen from the text.",
		Example: `  go test -v ./... 2>&1 | wtk pipe
  wtk pipe -f git-log < log.txt`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) (err error) {
			route := catalog.Route{Tool: "pipe", Detect: filter == ""}
			if filter != "" {
				if route.Filter, err = a.catalog("").Filter(filter); err != nil {
					return err
				}
			}
			if passthrough || config.Off() != "" {
				_, err := io.Copy(os.Stdout, os.Stdin)
				return err
			}
			condenser := a.condenser()
			defer condenser.Close()
			return exitStatus(run.Stdin(condenser.Begin(spool.Pipe, route)))
		},
	}
	command.Flags().StringVarP(&filter, "filter", "f", "", "use the filter with this `name`")
	command.Flags().BoolVar(&passthrough, "passthrough", false, "copy the input unchanged")
	return command
}
