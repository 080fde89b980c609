package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/internal/rulesfile"
	"github.com/wtk-project/wtk/sdk"
)

// runTests checks the filters and reports a line for each inline test: "ok",
// "FAIL" with both texts indented under it, or "untested" for a filter with none.
func runTests(file *rulesfile.File, only string, out *sdk.Output) {
	names := []string{only}
	if only == "" {
		names = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(file.Names(), maps.Keys(file.Tests)))))
	}
	report, failed := "", false
	for _, name := range names {
		if err := file.Check(name); err != nil {
			report, failed = report+"FAIL "+name+": "+err.Error()+"\n", true
			continue
		}
		if len(file.Tests[name]) == 0 {
			report += "untested " + name + "\n"
		}
		for _, test := range file.Tests[name] {
			got := strings.TrimRight(join(apply(file.Filters[name], sdk.Lines(test.Input), true)), "\n")
			want := strings.TrimRight(strings.Join(sdk.Lines(test.Expected), "\n"), "\n")
			if got == want {
				report += "ok " + name + ": " + test.Name + "\n"
			} else {
				report, failed = report+"FAIL "+name+": "+test.Name+"\n"+labelled("expected", want)+labelled("got", got), true
			}
		}
	}
	if failed {
		out.Fail(strings.TrimSuffix(report, "\n"))
	} else {
		out.Text(report)
	}
}

func labelled(label, text string) string {
	return "  " + label + ":\n    " + strings.ReplaceAll(text, "\n", "\n    ") + "\n"
}
