package main

import (
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/pathlist"
	"github.com/wtk-project/wtk/sdk"
)

// find groups paths by folder. A line that is no path may be the rest of a name
// that holds a newline, so it stays next to the path before it.
func find(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	start := 0
	for i, line := range lines {
		if strings.Contains(line, "/") && !isComplaint(line) {
			continue
		}
		end := i
		if !isComplaint(line) {
			end = max(start, i-1)
		}
		out.Lines(pathlist.Group(lines[start:end]))
		out.Lines(lines[end : i+1])
		start = i + 1
	}
	out.Lines(pathlist.Group(lines[start:]))
}
