package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

func mypy(in sdk.Input, out *sdk.Output) {
	w := diag.NewWriter(out)
	defer w.Flush()
	lines := in.Lines()
	inError := false
	for i := 0; i < len(lines); i++ {
		d, ok := diag.Parse(lines[i])
		switch {
		case ok && strings.HasPrefix(d.Message, "note: See https://mypy.readthedocs.io/"):
		case ok && sdk.HasPrefix(d.Message, "error: ", "note: ", "warning: ") && sdk.Contains(d.File, ".py"):
			w.Add(d)
			inError = true
		case inError && isPrettySource(lines[i:]):
			out.Hide(2, sourceLines)
			inError = false
			i++
		case inError && isPrettySource(lines[i+1:]): // --pretty wraps a long message
			w.Detail(lines[i])
		default:
			w.Line(lines[i])
			inError = inError && !strings.HasPrefix(lines[i], "Found ") // another tool may follow
		}
	}
}

// isPrettySource recognises the source line and underline that --pretty adds.
func isPrettySource(lines []string) bool {
	return len(lines) > 1 && strings.HasPrefix(lines[0], "    ") && diag.IsCaretLine(lines[1])
}
