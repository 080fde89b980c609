package main

import (
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/patch"
	"github.com/wtk-project/wtk/sdk"
)

// diff shortens the headers of unified diffs, its own or git's. Other formats stay.
func diff(in sdk.Input, out *sdk.Output) {
	for lines := patch.Lines(in.Text); len(lines) > 0; {
		if before, after, ok := fileNames(lines); ok {
			out.Line("--- ", before)
			out.Line("+++ ", after)
			out.Hide(2, "file times")
			lines = lines[2:]
		} else if before, after, ok = fileNames(lines[1:]); ok && sdk.Scan(lines[0], "diff -%s") && strings.HasSuffix(lines[0], " "+before+" "+after) {
			lines = lines[1:] // the next two lines name the same files
		} else if sdk.HasPrefix(lines[0], "diff --git ", "@@ ") {
			lines = patch.Step(lines, in.Args, out)
		} else {
			out.Line(lines[0])
			lines = lines[1:]
		}
	}
}

// fileNames reads the two dated lines above a file's first hunk. It leaves alone
// the date around 1970 with which -N says that a file does not exist.
func fileNames(lines []string) (before, after string, ok bool) {
	const dated = " %s\t%d-%d-%d %d:%d:%f%s"
	ok = len(lines) > 2 && strings.HasPrefix(lines[2], "@@ -") &&
		sdk.Scan(lines[0], "---"+dated, &before) && sdk.Scan(lines[1], "+++"+dated, &after) &&
		!sdk.Contains(lines[0]+lines[1], "\t1970-01-01 ", "\t1969-12-31 ")
	return before, after, ok
}
