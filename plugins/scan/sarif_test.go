package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/sdk/sdktest"
)

func sarifLog(results ...string) string {
	return `{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"lint"}},"results":[` + strings.Join(results, ",\n") + "]}]}\n"
}

func sarifResult(rule, file string, line int, message, more string) string {
	return fmt.Sprintf(`{"ruleId":%q,"message":{"text":%q},"locations":[{"physicalLocation":`+
		`{"artifactLocation":{"uri":%q},"region":{"startLine":%d}}}]%s}`, rule, message, file, line, more)
}

func TestEveryOneOf1500ResultsStaysUnderItsRule(t *testing.T) {
	var results []string
	want := map[string]string{}
	for i := range 1500 {
		rule, file, message := fmt.Sprint("rule-", i%7), fmt.Sprintf("src/f%d.go", i%90), fmt.Sprint("problem ", i)
		results = append(results, sarifResult(rule, file, i+1, message, ""))
		want[fmt.Sprintf("  %s:%d: %s", file, i+1, message)] = rule + ":"
	}
	got := sdktest.Text(filter, "sarif", sarifLog(results...))
	var heading string
	for line := range strings.SplitSeq(got, "\n") {
		if !strings.HasPrefix(line, " ") {
			heading = line
		} else if want[line] == heading {
			delete(want, line)
		}
	}
	if headings := strings.Count(got, "\nrule-"); len(want) > 0 || headings != 7 {
		t.Errorf("%d results are missing or misplaced, under %d headings", len(want), headings)
	}
}

func TestUnknownSARIFShapesStay(t *testing.T) {
	for _, result := range []string{
		`{"ruleId":"a","message":{"id":"m1","arguments":["x"]}}`,
		`{"ruleId":"a","message":{"text":"no place"}}`,
		`{"ruleIndex":3,"message":{"text":"t"},"locations":[{"physicalLocation":{"artifactLocation":{"uri":"a.go"}}}]}`,
		`{"ruleId":"a","message":{"text":"t"},"locations":[{"physicalLocation":{"artifactLocation":{"index":2}}}]}`,
		`"not an object"`,
	} {
		if got := sdktest.Text(filter, "sarif", sarifLog(result)); !strings.Contains(got, "\n"+result+"\n\"tool\":") {
			t.Errorf("%s is missing from:\n%s", result, got)
		}
	}
	for _, member := range []string{`"suppressions":[{"kind":"inSource"}]`, `"baselineState":"absent"`, `"novel":{"a":1}`} {
		if got := sdktest.Text(filter, "sarif", sarifLog(sarifResult("a", "a.go", 1, "t", ","+member))); !strings.Contains(got, "a.go:1: t\n    "+member) {
			t.Errorf("%s is missing from:\n%s", member, got)
		}
	}
}

func TestOnlyWholeSARIFLogsAreCondensed(t *testing.T) {
	log := sarifLog(sarifResult("a", "a.go", 1, "t", ""))
	for _, text := range []string{
		"", log[:len(log)-3], log + "package main\n", `{"version":"2.1.0"}`,
		`{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"lint"}},"results":null}]}`,
	} {
		if got := sdktest.Text(filter, "sarif", text); got != "[unchanged]\n" {
			t.Errorf("%q became:\n%s", text, got)
		}
	}
	if got := sdktest.Text(filter, "sarif", "\ufeff"+log+log); strings.Count(got, "  a.go:1: t\n") != 2 {
		t.Errorf("two logs became:\n%s", got)
	}
}
