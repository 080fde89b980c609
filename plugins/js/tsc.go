package main

import (
	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

var tsc = sdk.Edit(func(doc *sdk.Doc) {
	if sdk.Contains(doc.Text, "TSError: ") { // ts-node throws its diagnostics
		hideLibraryFrames(pass{Span: doc.Lines()})
	}
	files := map[string]bool{}
	diag.Group(doc.Lines(), func(lines sdk.Span, i int, list *diag.List) int {
		line := lines.Text[i]
		var file string
		switch d, ok := parseTSC(line); {
		case ok:
			files[d.File] = true
			list.Add(lines.At(i), d)
		case line == "Errors  Files", sdk.Scan(line, " %_%d  %s:%d", nil, &file) && files[file]:
			lines.At(i).Drop()
		case isUnderlined(line, lines.Peek(i+1)):
			lines.Slice(i, i+2).Hide(excerpts)
		case list.Len() > 0 && sdk.Indent(line) > 0 && !sdk.Blank(line):
			list.Detail(lines.At(i), line)
		default:
			return 0
		}
		return 1
	})
})

// parseTSC reads the plain and the --pretty form of a diagnostic.
func parseTSC(line string) (diag.Diagnostic, bool) {
	var file, row, column, message string
	if sdk.Indent(line) > 0 || !sdk.Contains(line, " TS") {
		return diag.Diagnostic{}, false
	}
	plain := sdk.Scan(line, "%s(%d,%d): %s", &file, &row, &column, &message) && !sdk.Contains(file, " - ")
	ok := plain && isTSCMessage(message) ||
		sdk.Scan(line, "%s:%d:%d - %s", &file, &row, &column, &message) && isTSCMessage(message)
	return diag.Diagnostic{File: file, Position: row + ":" + column, Message: message}, ok
}

func isTSCMessage(text string) bool { return sdk.HasPrefix(text, "error TS", "warning TS") }

// isUnderlined recognises an excerpt of --pretty: a numbered line with tildes under it.
func isUnderlined(line, next string) bool {
	return sdk.HasSuffix(next, "~") && sdk.Only(next, " ~") && sdk.Scan(line, "%_%d %s")
}
