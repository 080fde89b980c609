package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// A transcript keeps cargo's lines apart from what tests printed. A test's
// values can look like a build step or a diagnostic, and must stay as they are.
type transcript struct {
	out    *sdk.Output
	over   bool     // the run has ended, and some test ran
	build  []string // cargo's lines since the last printed one
	blanks int      // blank lines that stay only if the printed text goes on
	begun  bool     // the last line was printed text
}

// cargo takes a line of cargo's, rustc's or the test runner's.
func (t *transcript) cargo(line string) {
	t.build, t.blanks, t.begun = append(t.build, line), 0, false
}

// printed takes a line of a test's own.
func (t *transcript) printed(line string) {
	if sdk.Blank(line) {
		t.blanks++
		return
	}
	t.write(true)
	if t.begun && !isPanic(line) {
		t.out.Text(strings.Repeat("\n", t.blanks))
	}
	t.out.Line(line)
	t.blanks, t.begun = 0, true
}

func (t *transcript) close() { t.write(false) }

func (t *transcript) write(followed bool) {
	if len(t.build) > 0 {
		writeBuild(t.shortenTargets(followed), t.out)
		t.build = t.build[:0]
	}
}

// shortenTargets condenses cargo's own lines around the suites. Once a run is
// over, a target with nothing under it tells nothing; until then it is the one that is running.
func (t *transcript) shortenTargets(followed bool) []string {
	lines, kept := t.build, t.build[:0]
	for i, line := range lines {
		verb, subject := status(line)
		bare := !followed
		if i+1 < len(lines) {
			bare = isTarget(lines[i+1]) || strings.HasPrefix(lines[i+1], "error: test failed, to rerun")
		}
		switch {
		case t.over && (verb == "Finished" || isTarget(line) && bare):
			t.out.Hide(1, buildSteps)
		case verb == "Running" && strings.Contains(subject, ".rs ("):
			kept = append(kept, "Running "+subject[:strings.LastIndex(subject, " (")])
			t.out.Hide(1, buildSteps)
		default:
			kept = append(kept, line)
		}
	}
	return kept
}

func isTarget(line string) bool {
	verb, _ := status(line)
	return verb == "Running" || verb == "Doc-tests"
}

// isPanic accepts the first line of a panic, before or after shortenPanic.
func isPanic(line string) bool {
	return strings.HasPrefix(line, "panicked at ") || strings.HasPrefix(line, "thread '") && strings.Contains(line, " panicked at ")
}
