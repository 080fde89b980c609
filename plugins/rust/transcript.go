package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// A transcript keeps cargo's lines apart from what tests printed. A test's
// values can look like a build step or a diagnostic, and must stay as they are.
type transcript struct {
	lines sdk.Span
	over  bool // the run has ended, and some test ran
	start int  // the line after the last printed one that is not blank
}

// printed takes line i as a test's own, in the given test if that is known.
// The lines since the last such call are cargo's, rustc's or the test runner's.
func (t *transcript) printed(i int, test string) {
	line := t.lines.Text[i]
	if sdk.Blank(line) {
		return
	}
	between := t.lines.Slice(t.start, i)
	inValue := t.start > 0 && !isPanic(line) && !slices.ContainsFunc(between.Text, isFilled)
	if !inValue {
		t.foldCargoLines(between, true)
		between.DropIf(sdk.Blank)
	}
	shortenPanic(t.lines.At(i), test)
	t.start = i + 1
}

func isFilled(line string) bool { return !sdk.Blank(line) }

func (t *transcript) close() {
	t.foldCargoLines(t.lines.From(t.start), false)
	dropBlanks(t.lines.From(t.start))
}

// foldCargoLines condenses cargo's own lines around the suites. Once a run is
// over, a target with nothing under it tells nothing; until then it is the one that is running.
func (t *transcript) foldCargoLines(lines sdk.Span, followed bool) {
	lines = lines.Remaining()
	bare := !followed
	for i := len(lines.Text) - 1; i >= 0; i-- {
		line := lines.Text[i]
		switch verb, subject := status(line); {
		case t.over && (verb == "Finished" || isTarget(line) && bare):
			lines.At(i).Hide(buildSteps)
		case verb == "Running" && sdk.Contains(subject, ".rs ("):
			lines.At(i).Shorten("Running "+subject[:strings.LastIndex(subject, " (")], buildSteps)
		}
		if isFilled(line) {
			bare = isTarget(line) || sdk.HasPrefix(line, rerunHint)
		}
	}
	foldBuild(lines)
}

const rerunHint = "error: test failed, to rerun"

func isTarget(line string) bool {
	verb, _ := status(line)
	return verb == "Running" || verb == "Doc-tests"
}

func isPanic(line string) bool {
	text := line[sdk.Indent(line):]
	return sdk.HasPrefix(text, "thread '") && sdk.Contains(text, " panicked at ")
}

// shortenPanic leaves out the thread of a panic if it is the test named just above.
func shortenPanic(line sdk.Span, test string) {
	text := line.Text[0][sdk.Indent(line.Text[0]):]
	if isPanic(text) && sdk.HasPrefix(text, "thread '"+test+"' ") {
		at := strings.Index(text, " panicked at ") + 1
		line.Rewrite(text[at:], text[:at])
	}
}
