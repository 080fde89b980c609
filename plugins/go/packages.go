package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

const (
	passedPackage = "ok  \t"
	// minPackages is the number of package lines that outweighs a marker.
	minPackages = 3
)

func isUntested(line string) bool { return sdk.Scan(line, "?   \t%w\t[no test files]") }

// isPlainPass leaves out a line that also tells of coverage, or that no test ran.
func isPlainPass(line string) bool {
	return sdk.Scan(line, "ok  \t%w\t%fs") || sdk.Scan(line, "ok  \t%w\t(cached)")
}

// foldPackages hides packages without tests, and passing ones beside a failure.
func foldPackages(lines []string, out *sdk.Output) []string {
	failed := slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "FAIL\t") })
	var untested, passed int
	for i, line := range lines {
		if isUntested(line) {
			untested++
		} else if failed && isQuietPass(lines, i) {
			passed++
		}
	}
	if untested+passed >= minPackages && untested < len(lines) {
		kept := make([]string, 0, len(lines))
		for i, line := range lines {
			if !isUntested(line) && (!failed || !isQuietPass(lines, i)) {
				kept = append(kept, line)
			}
		}
		lines = kept
		out.Hide(passed, "passing tests")
		out.Hide(untested, "packages without tests")
	}
	return unpadPackages(lines)
}

// isQuietPass accepts a passing package unless it closes output, which would then seem to be the next package's.
func isQuietPass(lines []string, i int) bool {
	return isPlainPass(lines[i]) && (i == 0 || endsPackage(lines[i-1]) || isUntested(lines[i-1]))
}

func unpadPackages(lines []string) []string {
	for i, line := range lines {
		if sdk.HasPrefix(line, passedPackage, "?   \t", "FAIL\t") {
			lines[i] = sdk.Squeeze(line)
		}
	}
	return lines
}
