package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

func nextest(in sdk.Input, out *sdk.Output) {
	t := transcript{out: out}
	defer t.close()
	shown := map[string]bool{} // the summary repeats each failure's line
	current := ""              // the test whose output this is
	for _, line := range trace.Fold(in.Lines(), out) {
		text := strings.TrimSpace(line)
		outcome, took, test := parseStatus(text)
		switch {
		case outcome == "PASS":
			current = ""
			out.Hide(1, passingTests)
		case outcome == "Summary":
			current = ""
			t.cargo(outcome + " [" + took + "] " + test)
		case outcome != "":
			current = test[strings.LastIndexByte(test, ' ')+1:]
			if !shown[line] {
				t.cargo(outcome + " [" + took + "] " + test)
			}
			shown[line] = true
		case sdk.Only(text, "─"), strings.HasPrefix(text, "Nextest run ID "), isBacktraceHint(text):
		case current == "":
			t.cargo(line)
		case isHarnessLine(text, current):
			out.Hide(1, "harness lines")
			t.cargo("") // the blank lines around it are the harness's too
		default:
			t.printed(shortenPanic(strings.TrimPrefix(line, "    "), current))
		}
	}
}

// parseStatus reads "FAIL [   0.016s] (3/9) crate test", without the count.
func parseStatus(text string) (outcome, took, test string) {
	outcome, rest, _ := strings.Cut(text, " [")
	if outcome != "Summary" && !sdk.Only(outcome, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 -/") || !sdk.Scan(rest, "%_%fs] %s", &took, &test) {
		return "", "", ""
	}
	sdk.Scan(test, "(%_%d/%d) %s", nil, nil, &test)
	return outcome, took + "s", test
}

// isHarnessLine recognises what libtest prints around the one test that nextest gave it.
func isHarnessLine(text, test string) bool {
	name, outcome := parseOutcome(text)
	return text == "running 1 test" || text == "failures:" || text == test || text == "stdout ───" || text == "stderr ───" ||
		name == test && outcome == "FAILED" || reportName(text) == test || strings.HasPrefix(text, resultPrefix+"FAILED. 0 passed; 1 failed;")
}
