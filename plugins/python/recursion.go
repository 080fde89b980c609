package main

import (
	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

// foldRecursion hides the calls that a traceback has already shown twice. Python
// itself folds only a function that calls itself, and pytest only one whose arguments repeat.
func foldRecursion(lines []string, out *sdk.Output) []string {
	const (
		mostShown = 2
		gap       = "  ..."
	)
	kept := make([]string, 0, len(lines))
	shown := map[string]int{}
	for len(lines) > 0 {
		size := callSize(lines)
		if size == 0 {
			if len(shown) > 0 {
				clear(shown)
			}
			kept, lines = append(kept, lines[0]), lines[1:]
			continue
		}
		if shown[lines[0]]++; shown[lines[0]] > mostShown && callSize(lines[size:]) > 0 {
			out.Hide(size, "recursive calls")
			if kept[len(kept)-1] != gap {
				kept = append(kept, gap)
			}
		} else {
			kept = append(kept, lines[:size]...)
		}
		lines = lines[size:]
	}
	return kept
}

// callSize measures the project's frame that starts lines, in Python's style or pytest's short one, or gives 0.
func callSize(lines []string) int {
	if len(lines) == 0 {
		return 0
	}
	file, short := parsePlace(lines[0])
	if !short && !sdk.Scan(lines[0], `  File "%s", line %d, in %w`, &file) || trace.LibraryPath(file) {
		return 0
	}
	return 1 + statementSize(lines[1:])
}
