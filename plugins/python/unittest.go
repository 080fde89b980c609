package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
	"github.com/wtk-project/wtk/sdk/trace"
)

func unittest(in sdk.Input, out *sdk.Output) {
	lines := foldRecursion(trace.Fold(in.Lines(), out), out)
	finished := slices.ContainsFunc(lines, func(line string) bool { return sdk.Scan(line, "Ran %d test%s in %fs") })
	reported := map[string]bool{} // as a verbose run words it: "name ... FAIL"
	for _, line := range lines {
		if outcome, name, _ := strings.Cut(line, ": "); outcome == "FAIL" || outcome == "ERROR" {
			reported[name+" ... "+outcome] = true
		}
	}
	for i := 0; i < len(lines); i++ {
		line, next := lines[i], ""
		if i+1 < len(lines) {
			next = lines[i+1]
		}
		switch {
		case line == "", isUnittestRuler(line), reported[strings.TrimSpace(line)]:
		case line == "Traceback (most recent call last):" && strings.HasPrefix(next, `  File "`):
		case finished && sdk.Only(line, ".FEsxu") && isUnittestRuler(next):
		case i >= 2 && diag.IsCaretLine(line) && sdk.Scan(lines[i-2], `  File "%s", line %d, in %s`):
		case sdk.Scan(line, "%w (%w) ... ok"), sdk.Scan(line, "%w (%w)") && strings.HasSuffix(next, " ... ok"):
			size := 1
			if !strings.HasSuffix(line, " ... ok") { // the outcome follows the docstring
				size++
			}
			out.Hide(size, passingTests)
			i += size - 1
		default:
			out.Line(line)
		}
	}
}

func isUnittestRuler(line string) bool {
	const width = 70
	return len(line) == width && (sdk.Only(line, "=") || sdk.Only(line, "-"))
}
