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
// Those that stay are listed under the path that they share.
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
	return shareImportPaths(lines)
}

// isQuietPass accepts a passing package unless it closes output, which would then seem to be the next package's.
func isQuietPass(lines []string, i int) bool {
	return isPlainPass(lines[i]) && (i == 0 || endsPackage(lines[i-1]) || isUntested(lines[i-1]))
}

func shareImportPaths(lines []string) []string {
	kept := make([]string, 0, len(lines))
	for len(lines) > 0 {
		n := 0
		for n < len(lines) && strings.HasPrefix(lines[n], passedPackage) {
			n++
		}
		if shared := sharedPath(lines[:n]); shared != "" {
			kept = append(kept, "ok "+shared[len(passedPackage):]+":")
			for _, line := range lines[:n] {
				kept = append(kept, " "+sdk.Squeeze(line[len(shared):]))
			}
		} else {
			n = max(n, 1)
			for _, line := range lines[:n] {
				if sdk.HasPrefix(line, passedPackage, "?   \t", "FAIL\t") {
					line = sdk.Squeeze(line)
				}
				kept = append(kept, line)
			}
		}
		lines = lines[n:]
	}
	return kept
}

// sharedPath gives the start, up to a slash, that several package lines have in common.
func sharedPath(lines []string) string {
	if len(lines) < minPackages {
		return ""
	}
	shared := lines[0]
	for _, line := range lines[1:] {
		n := 0
		for n < min(len(shared), len(line)) && shared[n] == line[n] {
			n++
		}
		shared = shared[:n]
	}
	return shared[:strings.LastIndexByte(shared, '/')+1]
}
