package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

func minitest(in sdk.Input, out *sdk.Output) {
	running := false // after the first report, a lone "F" or "..." may be part of a message
	for _, line := range trace.Fold(withoutBlanks(in.Lines()), out) {
		switch {
		case line == "# Running:":
			running = true
		case running && sdk.Only(line, ".FES"):
		case line == "You have skipped tests. Run with --verbose for details.",
			line == "(See full trace by running task with --trace)":
		case strings.HasSuffix(line, " s = .") && sdk.Scan(line, "%s#test_%s = %f s = ."):
			out.Hide(1, "passing tests")
		default:
			running = running && !strings.HasPrefix(line, "Finished in ")
			out.Line(line)
		}
	}
}
