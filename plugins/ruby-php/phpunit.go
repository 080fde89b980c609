package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

func phpunit(in sdk.Input, out *sdk.Output) {
	lines := withoutTestdoxSummary(in.Lines())
	lines = hideTestdoxPasses(lines, out)
	for i, line := range lines {
		if text, ok := strings.CutPrefix(line, "   │"); ok {
			lines[i] = strings.TrimPrefix(text, " ")
		}
	}
	for i, line := range lines {
		if line == "--" && i > 0 && lines[i-1] == "" {
			lines[i] = ""
		}
	}
	lines = trace.Fold(withoutBlanks(lines), out)
	for i, line := range lines {
		switch {
		case isPHPUnitProgress(line):
		case line == "@@ @@" && i > 0 && lines[i-1] == "+++ Actual": // a later one stands for lines left out
		case sdk.Scan(line, "PHPUnit %w by Sebastian Bergmann and contributors."):
		default:
			out.Line(line)
		}
	}
}

// hideTestdoxPasses spares the numbered failures, where a tick is part of a message.
func hideTestdoxPasses(lines []string, out *sdk.Output) []string {
	kept, inReport := lines[:0], false
	for _, line := range lines {
		inReport = sdk.Scan(line, "There w%w %d %s:") || inReport && !sdk.HasPrefix(line, "PHPUnit ")
		if !inReport && strings.HasPrefix(line, " ✔ ") {
			out.Hide(1, "passing tests")
		} else {
			kept = append(kept, line)
		}
	}
	return kept
}

func isPHPUnitProgress(line string) bool {
	return strings.HasSuffix(line, "%)") && sdk.Scan(strings.TrimLeft(line, ".FEWRSIDN"), "%_%d / %d (%_%d%%)")
}

// withoutTestdoxSummary drops the second listing of the tests that did not
// pass, if it says nothing new.
func withoutTestdoxSummary(lines []string) []string {
	start := slices.Index(lines, "Summary of non-successful tests:")
	if start < 0 {
		return lines
	}
	earlier := lines[:start]
	for end := start + 1; end < len(lines); end++ {
		if sdk.HasPrefix(lines[end], "ERRORS!", "FAILURES!", "WARNINGS!", "OK") {
			return slices.Delete(lines, start, end)
		}
		if lines[end] == "" {
			continue
		}
		at := slices.Index(earlier, lines[end])
		if at < 0 {
			break
		}
		earlier = earlier[at+1:]
	}
	return lines
}
