package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/wtk-project/wtk/host/internal/agent"
	"github.com/wtk-project/wtk/host/internal/condense"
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
			if passthrough {
				route = catalog.Route{}
			}
			return a.pipe(os.Stdin, condense.Request{Route: route})
		},
	}
	command.Flags().StringVarP(&filter, "filter", "f", "", "use the filter with this `name`")
	command.Flags().BoolVar(&passthrough, "passthrough", false, "copy the input unchanged")
	return command
}

// pipe prints a file of any size as the request has it condensed.
func (a *app) pipe(file *os.File, request condense.Request) error {
	condenser := a.condenser()
	defer condenser.Close()
	request.Agent, request.Event.Kind = agent.Current(), spool.Pipe
	return exitStatus(run.File(file, condenser.Begin(request)))
}
