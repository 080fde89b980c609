package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

const (
	passingTests = "passing tests"
	resultPrefix = "test result: "
)

func cargoTest(in sdk.Input, out *sdk.Output) {
	lines := trace.Fold(in.Lines(), out)
	// If no suite ran a test, the empty results are the news.
	someRan := slices.ContainsFunc(lines, func(line string) bool { return isResult(line) && !isEmptyResult(line) })
	t := transcript{out: out, over: someRan && in.Exit != nil}
	defer t.close()
	for len(lines) > 0 {
		size := suiteSize(lines)
		writeSuite(lines[:size], someRan && isEmptyResult(lines[size-1]), &t)
		lines = lines[size:]
	}
}

// suiteSize counts the lines up to the result of one test binary, or up to the
// next target if it crashed. A result in a test's output does not end them.
func suiteSize(lines []string) int {
	started, captured := false, false
	for i, line := range lines {
		switch {
		case reportName(line) != "":
			captured = true
		case captured:
			captured = !startsList(lines[i:])
		case isResult(line):
			return i + 1
		case started && isTarget(line):
			return i
		default:
			started = started || isTestCount(line)
		}
	}
	return len(lines)
}

// writeSuite names a failure once: over its output if it has any, else where it ran.
func writeSuite(lines []string, empty bool, t *transcript) {
	reported := map[string]bool{}
	for _, line := range lines {
		if name := reportName(line); name != "" {
			reported[name] = true
		}
	}
	ended := isResult(lines[len(lines)-1])
	current, listing := "", false // once current is set, a line that looks like progress is that test's own
	printing := false
	for i, line := range lines {
		name, outcome := parseOutcome(line)
		if current == "" && (outcome != "" || line == "failures:" || strings.HasPrefix(line, "error: test failed, to rerun")) {
			printing = false
		}
		switch {
		case outcome == "ok" && current == "":
			t.out.Hide(1, passingTests)
		case isBacktraceHint(line):
		case current == "" && (outcome == "FAILED" && reported[name] || ended && !printing && isTestProgress(line)):
		case startsList(lines[i:]):
			listing, printing = line == "failures:", false
			if !listing || !allReported(lines[i+1:], reported) {
				t.cargo(line)
			}
		case listing && reported[strings.TrimPrefix(line, "    ")]:
		case empty && (isResult(line) || isTarget(line)):
			t.out.Hide(1, "empty suites")
		case ended && i == len(lines)-1:
			t.cargo(line)
		case reportName(line) != "":
			current = reportName(line)
			printing = !sdk.Contains(current, " (line ") // a doctest's report starts with rustc's
			t.cargo(line)
		case printing || isPanic(line):
			printing = true
			t.printed(shortenPanic(line, current))
		default:
			t.cargo(line)
		}
	}
}

// startsList recognises the list of names that follows the tests' output.
func startsList(lines []string) bool {
	return len(lines) > 1 && (lines[0] == "failures:" || lines[0] == "successes:") && strings.HasPrefix(lines[1], "    ")
}

// allReported reports whether each name in the closing list of failures has its output shown.
func allReported(list []string, reported map[string]bool) bool {
	for _, line := range list {
		name, listed := strings.CutPrefix(line, "    ")
		if !listed {
			break
		}
		if !reported[name] {
			return false
		}
	}
	return true
}

func isResult(line string) bool { return strings.HasPrefix(line, resultPrefix) }

func isEmptyResult(line string) bool {
	return strings.HasPrefix(line, resultPrefix+"ok. 0 passed; 0 failed; 0 ignored; 0 measured;")
}

// reportName gives the test whose captured output line heads, or "".
func reportName(line string) (name string) {
	sdk.Scan(line, "---- %s stdout ----", &name)
	return name
}

// parseOutcome reads "test name ... ok", and the "name --- FAILED" of a quiet run.
func parseOutcome(line string) (name, outcome string) {
	if name, found := strings.CutSuffix(line, " --- FAILED"); found {
		return name, "FAILED"
	}
	rest, found := strings.CutPrefix(line, "test ")
	if !found {
		return "", ""
	}
	name, outcome, _ = strings.Cut(rest, " ... ")
	for _, mode := range []string{" - should panic", " - compile fail", " - compile"} {
		name = strings.TrimSuffix(name, mode)
	}
	return name, outcome
}

// isTestProgress recognises "running 8 tests" and the dots of a quiet run.
func isTestProgress(line string) bool {
	marks, count, counted := strings.Cut(line, " ")
	return isTestCount(line) || sdk.Only(marks, ".i") && (counted && sdk.Scan(count, "%d/%d") || !counted && strings.Contains(marks, "."))
}

func isTestCount(line string) bool {
	return sdk.Scan(line, "running %d tests") || line == "running 1 test"
}

func isBacktraceHint(line string) bool {
	return sdk.HasPrefix(line, "note: run with `RUST_BACKTRACE=1` environment variable",
		"note: Some details are omitted, run with `RUST_BACKTRACE=full`")
}

// shortenPanic leaves out the thread of a panic if it is the test named just above.
func shortenPanic(line, test string) string {
	if !strings.HasPrefix(line, "thread '") {
		return line
	}
	rest, own := strings.CutPrefix(line, "thread '"+test+"' ")
	if at := strings.Index(rest, "panicked at "); own && at >= 0 {
		return rest[at:]
	}
	return line
}
