package main

import (
	"slices"

	"github.com/wtk-project/wtk/sdk"
)

// npmScript removes what a package manager prints around a script. The line
// that gives the script's command stays, and so does its exit status.
var npmScript = steps(
	dropScriptTitle, dropNpmHints,
	drop("yarn run v%d.%d.%d", "info Visit https://yarnpkg.com/%s"), trimBlanks,
)

// dropScriptTitle removes "> name@1.0.0 test", unless it is one of several.
func dropScriptTitle(lines []string, out report) []string {
	const title = "> %w@%d.%w %s"
	if lines = trimBlanks(lines, out); len(lines) > 1 && fits(lines[0], title) && fits(lines[1], "> %s") {
		return dropIfAlone(title)(lines, out)
	}
	return lines
}

func trimBlanks(lines []string, _ report) []string {
	start := slices.IndexFunc(lines, func(line string) bool { return !sdk.Blank(line) })
	if start < 0 {
		return nil
	}
	for sdk.Blank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines[start:]
}
