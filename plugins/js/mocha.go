package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

var mocha = steps(mochaResults, dropBlanks, hideLibraryFrames, squeezeCoverage)

func mochaResults(lines []string, out report) []string {
	reported := mochaFailures(lines)
	roles := make([]role, len(lines))
	for i, line := range lines {
		if sdk.Scan(line, "  %d failing") {
			break
		}
		switch text, indent := unindent(line), sdk.Indent(line); {
		case indent < 2 || text == "":
		case sdk.HasPrefix(text, "✔ ", "✓ ", "√ "):
			roles[i] = passed
		case reported[text] > i:
			roles[i] = repeated
		case sdk.Scan(text, "%d) %s"):
		case i > 0 && (lines[i-1] == "" || indent > 2 && roles[i-1] != other): // anything else was printed by a test
			roles[i] = suite
		}
	}
	return foldResults(lines, roles, out)
}

// mochaFailures gives the line at which each failure is reported, by the "1) name" that the list has for it.
func mochaFailures(lines []string) map[string]int {
	reported := map[string]int{}
	number, start := "", 0
	for i, line := range lines {
		name := unindent(line)
		if sdk.Scan(line, "  %d) %s", &number, &name) {
			start = i
		}
		if name, found := strings.CutSuffix(name, ":"); found && number != "" {
			reported[number+") "+name], number = start, ""
		}
	}
	return reported
}
