package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

func ctest(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	ended := map[string]bool{} // by test number; a start without an end shows what hangs
	for _, line := range lines {
		if number, _, _, ok := parseTestResult(line); ok {
			ended[number] = true
		}
	}
	for _, line := range lines {
		var number string
		if number, name, result, ok := parseTestResult(line); ok {
			if strings.HasPrefix(result, "Passed ") {
				out.Hide(1, "passing tests")
			} else {
				out.Line("Test #", number, ": ", name, " ", result)
			}
			continue
		}
		switch {
		case sdk.Blank(line), isCtestBanner(line):
		case (sdk.Scan(line, "%_Start %_%d: %s", &number) || sdk.Scan(line, "test %d", &number)) && ended[number]:
		default:
			out.Line(line)
		}
	}
}

// parseTestResult reads "5/8 Test #5: name .....***Failed    0.01 sec".
func parseTestResult(line string) (number, name, result string, ok bool) {
	if !strings.HasSuffix(line, " sec") {
		return "", "", "", false
	}
	var rest string
	if !sdk.Scan(line, "%_%d/%d Test %_#%d: %s", nil, nil, &number, &rest) && !sdk.Scan(line, "%_Test %_#%d: %s", &number, &rest) {
		return "", "", "", false
	}
	dots := strings.LastIndex(rest, " ..")
	if dots < 0 {
		return "", "", "", false
	}
	return number, rest[:dots], sdk.Squeeze(strings.TrimLeft(rest[dots:], " .")), true
}

func isCtestBanner(line string) bool {
	switch line {
	case "Constructing a list of tests", "Done constructing a list of tests", "Updating test list for fixtures",
		"Added 0 tests to meet fixture requirements", "Checking test dependency graph...", "Checking test dependency graph end":
		return true
	}
	return sdk.HasPrefix(line, "Internal ctest changing into directory: ", "UpdateCTestConfiguration  from :")
}
