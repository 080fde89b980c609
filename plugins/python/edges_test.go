package main

import (
	"strings"
	"testing"

	"github.com/wtk-project/wtk/sdk/sdktest"
)

func ruled(rule, title string) string {
	return strings.Repeat(rule, 20) + " " + title + " " + strings.Repeat(rule, 20) + "\n"
}

func TestPytestEdges(t *testing.T) {
	summary := ruled("=", summaryTitle)
	for name, c := range map[string]struct{ text, want string }{
		"a run that died": {
			ruled("=", sessionTitle) + "collected 9 items\ntests/a.py .F. [ 33%]\ntests/b.py ..",
			"collected 9 items\ntests/a.py .F. [ 33%]\ntests/b.py ..\n",
		},
		"one name failing in two files": {
			ruled("_", "test_x") + "E   one\n" + ruled("_", "test_x") + "E   two\n" + summary + "FAILED a.py::test_x - one\nFAILED b.py::test_x - two\n",
			"___ test_x ___\nE one\n___ test_x ___\nE two\nFAILED a.py::test_x - one\nFAILED b.py::test_x - two\n",
		},
		"a message that only the summary has": {
			ruled("_", "test_x") + "E   one\n" + summary + "FAILED a.py::test_x - other\n",
			"FAILED a.py::test_x\nE one\nFAILED a.py::test_x - other\n",
		},
		"a parameter that reads as an outcome": {
			"a.py::test_x[a PASSED b] FAILED [ 50%]\n", "a.py::test_x[a PASSED b] FAILED\n",
		},
	} {
		if got := sdktest.Text(filter, "pytest", c.text); got != c.want {
			t.Errorf("%s became:\n%s", name, got)
		}
	}
}

func TestAProgramsLinesAreNotPips(t *testing.T) {
	const text = "worker 7: started\n  backup: finished with status 'done'\nProcessing row 5 failed\n" +
		"Collecting metrics for 3 hosts\nDownloading rates (attempt 2)\nSuccessfully installed a-1\n"
	if got := sdktest.Text(filter, "pip-install", text); got != "[unchanged]\n" {
		t.Errorf("got:\n%s", got)
	}
}
