package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/tap"
)

var anyTAP = steps(foldTAP, hide(passingTests, "%w.t ..%w ok", "%w.t .. ok"))

// nodeTest reads both reporters that Node uses by default: TAP before version 23, and spec since.
var nodeTest = steps(
	dropBlanksOfSpec, dropRepeatedErrors, specResults, hideLibraryFrames, foldUnlessSpec,
	drop("ℹ cancelled 0", "ℹ skipped 0", "ℹ todo 0", "# cancelled 0", "# skipped 0", "# todo 0",
		"generatedMessage: true,", "diff: 'simple'"),
	hide(timings, "ℹ duration_ms %f", "# duration_ms %f"),
)

// dropBlanksOfSpec leaves TAP alone, where a blank line may be part of a value.
func dropBlanksOfSpec(lines []string, out report) []string {
	if slices.ContainsFunc(lines, func(line string) bool { return unindent(line) == "---" }) {
		return lines
	}
	return dropBlanks(lines, out)
}

// dropRepeatedErrors removes the errors that Node 20 prints in the list and again at the end.
func dropRepeatedErrors(lines []string, _ report) []string {
	recap := slices.Index(lines, "✖ failing tests:")
	reports := map[string][]string{}
	for i := recap + 1; recap >= 0 && i < len(lines); i++ {
		if strings.HasPrefix(lines[i], "✖ ") {
			reports[lines[i]] = lines[i+1 : blockEnd(lines, i)]
		}
	}
	kept := make([]string, 0, len(lines))
	for i := 0; i < len(lines); i++ {
		kept = append(kept, lines[i])
		report := reports[unindent(lines[i])]
		if i+len(report) < recap && slices.EqualFunc(report, lines[i+1:i+1+len(report)], func(a, b string) bool { return unindent(a) == unindent(b) }) {
			i += len(report)
		}
	}
	return kept
}

func specResults(lines []string, out report) []string {
	kept := lines[:0]
	for _, line := range lines {
		if !sdk.HasPrefix(unindent(line), "✔ ", "✖ ", "▶ ") {
			kept = append(kept, line)
			continue
		}
		rest, timed := cutTiming(line)
		mark, name, _ := strings.Cut(unindent(rest), " ")
		emptySuite := len(kept) > 0 && kept[len(kept)-1] == line[:sdk.Indent(line)]+"▶ "+name
		switch {
		case !timed || !strings.HasSuffix(line, "ms)"):
			kept = append(kept, line)
		case mark != "✖" && emptySuite:
			kept = kept[:len(kept)-1]
			out.Hide(2, passingTests)
		case mark == "✔":
			out.Hide(1, passingTests)
		default:
			kept = append(kept, rest)
			out.Hide(1, timings)
		}
	}
	return kept
}

func foldTAP(lines []string, out report) []string { return tap.Fold(lines, out.Output) }

// foldUnlessSpec spares the messages in a spec report that read like TAP.
func foldUnlessSpec(lines []string, out report) []string {
	if slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "ℹ tests ") }) {
		return lines
	}
	return foldTAP(lines, out)
}
