package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

func bundle(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	installed := map[string]bool{}
	for _, line := range lines {
		if gem, ok := strings.CutPrefix(line, "Installing "); ok {
			installed[strings.TrimSuffix(gem, " with native extensions")] = true
		}
	}
	for _, line := range lines {
		gem, fetching := strings.CutPrefix(line, "Fetching ")
		switch {
		case sdk.Blank(line), fetching && installed[gem]:
		case strings.TrimRight(line, ".") == "Resolving dependencies":
		case line == "Use `bundle info [gemname]` to see where a bundled gem is installed.":
		case sdk.Scan(line, "Using %w %d.%w"):
			out.Hide(1, "unchanged gems")
		default:
			out.Line(line)
		}
	}
}
