package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

func tsc(in sdk.Input, out *sdk.Output) {
	lines := hideUnderlined(dropBlanks(in.Lines(), report{}), report{Output: out})
	w, files := diag.NewWriter(out), map[string]bool{}
	for _, line := range lines {
		var file string
		switch d, ok := parseTSC(line); {
		case ok:
			files[d.File] = true
			w.Add(d)
		case line == "Errors  Files", sdk.Scan(line, " %_%d  %s:%d", nil, &file) && files[file]:
		case sdk.Indent(line) > 0 && !sdk.Scan(line, "%_%w:%d:%d%s"):
			w.Detail(line)
		default:
			w.Line(line)
		}
	}
	w.Flush()
}

// parseTSC reads the plain and the --pretty form of a diagnostic.
func parseTSC(line string) (diag.Diagnostic, bool) {
	var file, row, column, message string
	ok := sdk.Indent(line) == 0 && strings.Contains(line, " TS") &&
		(sdk.Scan(line, "%s(%d,%d): %s", &file, &row, &column, &message) && isTSCMessage(message) && !strings.Contains(file, " - ") ||
			sdk.Scan(line, "%s:%d:%d - %s", &file, &row, &column, &message) && isTSCMessage(message))
	return diag.Diagnostic{File: file, Position: row + ":" + column, Message: message}, ok
}

func isTSCMessage(text string) bool { return sdk.HasPrefix(text, "error TS", "warning TS") }

// hideUnderlined hides the excerpts of --pretty: a numbered line with tildes under it.
func hideUnderlined(lines []string, out report) []string {
	kept := lines[:0]
	for _, line := range lines {
		if n := len(kept); n > 0 && sdk.Only(line, " ~") && sdk.Scan(kept[n-1], "%_%d %s") {
			kept = kept[:n-1]
			out.Hide(2, excerpts)
		} else {
			kept = append(kept, line)
		}
	}
	return kept
}
