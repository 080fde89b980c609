package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

var jest = steps(
	dropBlanks, jestResults, hideEmptySections(jestPassedFile, endsJestFile),
	hideCodeFrames, hideLibraryFrames, dropJestRecap, squeezeCoverage,
	drop("Snapshots:%_0 total", "Ran all test suites."), hide(timings, "Time:        %f s%s"),
)

func jestPassedFile(line string) bool {
	return sdk.HasPrefix(line, "PASS ", " PASS ") && !strings.HasSuffix(line, "heap size)")
}

// endsJestFile is false for a remark on snapshots, which names no file of its own.
func endsJestFile(line string) bool { return sdk.Indent(line) < 2 && !strings.HasPrefix(line, " › ") }

func jestFile(line string) bool { return sdk.HasPrefix(line, "PASS ", " PASS ", "FAIL ", " FAIL ") }

// jestResults folds the list that --verbose, or a run of one file, prints under the file's name.
func jestResults(lines []string, out report) []string {
	roles, inReport := make([]role, len(lines)), false
	for i, line := range lines {
		switch text := unindent(line); {
		case jestFile(line):
			inReport = false
		case sdk.HasPrefix(line, "  ● ", "  console."):
			inReport = true
		case inReport || sdk.Indent(line) < 2:
		case sdk.HasPrefix(text, "✓ ", "√ "):
			roles[i] = passed
		case strings.HasPrefix(text, "○ skipped "):
			roles[i] = skipped
		case !sdk.HasPrefix(text, "✕ ", "× "):
			roles[i] = suite
		}
	}
	return foldResults(lines, roles, out)
}

// dropJestRecap removes the failures that a run of many files prints a second time.
func dropJestRecap(lines []string, _ report) []string {
	kept, shown := make([]string, 0, len(lines)), map[string]bool{}
	file, inRecap := "", false
	for i := 0; i < len(lines); i++ {
		switch line := lines[i]; {
		case line == "Summary of all failing tests":
			inRecap = true
		case jestFile(line):
			file = line
			if !inRecap || !shown[file] {
				kept = append(kept, line)
			}
			shown[file] = true
		case strings.HasPrefix(line, "  ● "):
			end := blockEnd(lines, i)
			report := file + strings.Join(lines[i:end], "\n")
			if !inRecap || !shown[report] {
				if inRecap && file != "" && (len(kept) == 0 || kept[len(kept)-1] != file) {
					kept = append(kept, file)
				}
				kept = append(kept, lines[i:end]...)
			}
			shown[report], i = true, end-1
		default:
			inRecap = inRecap && !strings.HasPrefix(line, "Test Suites: ")
			kept = append(kept, line)
		}
	}
	return kept
}
