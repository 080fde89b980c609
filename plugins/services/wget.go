package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// wget drops the rows of dots and the steps of connecting that worked.
func wget(doc *sdk.Doc) {
	toStdout := func(arg string) bool { return strings.HasSuffix(arg, "-") || strings.HasSuffix(arg, "/dev/stdout") }
	if slices.ContainsFunc(doc.Args, toStdout) || strings.Contains(doc.Text, "STDOUT") {
		doc.Unchanged() // the body is mixed in
		return
	}
	lines := doc.Lines()
	for i, line := range lines.Text {
		switch {
		case isWgetDots(line):
			lines.At(i).Drop()
			dropIfBlank(lines, i-1)
			dropIfBlank(lines, i+1)
		case sdk.Scan(line, "Connecting to %s:%d... connected."), sdk.Scan(line, "Reusing existing connection to %w"):
			lines.At(i).Drop()
		case sdk.Scan(line, "%d-%d-%d %d:%d:%d %s"):
			dropIfBlank(lines, i+1)
		}
	}
}

func isWgetDots(line string) bool {
	size, rest, _ := strings.Cut(line[sdk.Indent(line):], "K ")
	return sdk.Digits(size) && sdk.Contains(rest, "..", "=") && sdk.Only(rest, " .,0123456789%=KMGTdhms")
}
