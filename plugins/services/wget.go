package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// wget drops the rows of dots and the steps of connecting that worked.
func wget(in sdk.Input, out *sdk.Output) {
	toStdout := func(arg string) bool { return strings.HasSuffix(arg, "-") || strings.HasSuffix(arg, "/dev/stdout") }
	if slices.ContainsFunc(in.Args, toStdout) || strings.Contains(in.Text, "STDOUT") {
		out.Unchanged() // the body is mixed in
		return
	}
	for _, line := range in.Lines() {
		if line != "" && !wgetDots(line) && !sdk.Scan(line, "Connecting to %s... connected.") && !sdk.Scan(line, "Reusing existing connection to %w") {
			out.Line(line)
		}
	}
}

func wgetDots(line string) bool {
	size, rest, _ := strings.Cut(line[sdk.Indent(line):], "K ")
	return sdk.Digits(size) && sdk.Contains(rest, "..", "=") && sdk.Only(rest, " .,0123456789%=KMGTdhms")
}
