package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

var bunTest = steps(
	dropBlanks, hideCodeFrames, hideLibraryFrames, hide(passingTests, "(pass) %s"),
	hideEmptySections(bunFile, func(line string) bool { return sdk.Scan(line, " %_%d pass") }),
	drop("bun test v%w (%x)", "-------------------------------"),
)

func bunFile(line string) bool {
	return strings.HasSuffix(line, ":") && sdk.Contains(line, ".test.", "_test.", ".spec.", "_spec.") && !strings.Contains(line, " ")
}

var denoTest = steps(
	dropBlanks, hideLibraryFrames, denoResults,
	hideEmptySections(
		func(line string) bool { return sdk.Scan(line, "running %d test%s from %s") },
		func(line string) bool { return sdk.HasPrefix(line, " ERRORS", "ok | ", "FAILED | ") },
	),
)

func denoResults(lines []string, out report) []string {
	roles := make([]role, len(lines))
	for i, line := range lines {
		switch rest, timed := cutTiming(line); {
		case timed && strings.HasSuffix(rest, " ... ok"):
			roles[i] = passed
		case timed && strings.HasSuffix(rest, " ... ignored"):
			roles[i] = skipped
		case strings.HasSuffix(line, " ..."):
			roles[i] = suite
		}
	}
	return foldResults(lines, roles, out)
}
