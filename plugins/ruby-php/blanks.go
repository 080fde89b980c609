package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// withoutBlanks drops blank lines, except those that are context in the diff
// of an expected and an actual value.
func withoutBlanks(lines []string) []string {
	kept := make([]string, 0, len(lines))
	inDiff := false
	for _, line := range lines {
		inDiff = line != "" && (inDiff || strings.HasPrefix(line[sdk.Indent(line):], "@@ "))
		if inDiff || !sdk.Blank(line) {
			kept = append(kept, line)
		}
	}
	return kept
}
