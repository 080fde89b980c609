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
	kept := make([]string, 0, len(lines))
	for len(lines) > 0 {
		size := slices.IndexFunc(lines, isResult) + 1
		if size == 0 {
			size = len(lines)
		}
		kept = appendSuite(kept, lines[:size], someRan && isEmptyResult(lines[size-1]), out)
		lines = lines[size:]
	}
	writeBuild(shortenTargets(kept, someRan && in.Exit != nil, out), out)
}

// shortenTargets condenses cargo's own lines around the suites. Once a run is
// over, a target with nothing under it tells nothing; until then it is the one that is running.
func shortenTargets(lines []string, over bool, out *sdk.Output) []string {
	kept := lines[:0]
	for i, line := range lines {
		verb, subject := status(line)
		bare := i+1 == len(lines) || isTarget(lines[i+1]) || strings.HasPrefix(lines[i+1], "error: test failed, to rerun")
		switch {
		case over && (verb == "Finished" || isTarget(line) && bare):
			out.Hide(1, buildSteps)
		case verb == "Running" && strings.Contains(subject, ".rs ("):
			kept = append(kept, "Running "+subject[:strings.LastIndex(subject, " (")])
			out.Hide(1, buildSteps)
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

// appendSuite condenses the lines up to the result of one test binary. A
// failure is named once: over its output if it has any, else where it ran.
func appendSuite(kept, lines []string, empty bool, out *sdk.Output) []string {
	reported := map[string]bool{}
	for _, line := range lines {
		if name := reportName(line); name != "" {
			reported[name] = true
		}
	}
	ended := isResult(lines[len(lines)-1])
	current, listing := "", false // once current is set, a line that looks like progress is that test's own
	for i, line := range lines {
		name, outcome := parseOutcome(line)
		switch {
		case outcome == "ok" && current == "":
			out.Hide(1, passingTests)
		case isBacktraceHint(line):
		case current == "" && (outcome == "FAILED" && reported[name] || ended && isTestProgress(line)):
		case line == "failures:" && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "    "):
			listing = true
			if !allReported(lines[i+1:], reported) {
				kept = append(kept, line)
			}
		case listing && reported[strings.TrimPrefix(line, "    ")]:
		case empty && (isResult(line) || isTarget(line)):
			out.Hide(1, "empty suites")
		default:
			if name := reportName(line); name != "" {
				current = name
			}
			kept = append(kept, shortenPanic(line, current))
		}
	}
	return kept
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
	return strings.TrimSuffix(name, " - should panic"), outcome
}

// isTestProgress recognises "running 8 tests" and the dots of a quiet run.
func isTestProgress(line string) bool {
	marks, count, counted := strings.Cut(line, " ")
	if marks == "running" {
		return sdk.Scan(count, "%d tests") || count == "1 test"
	}
	return sdk.Only(marks, ".i") && (counted && sdk.Scan(count, "%d/%d") || !counted && strings.Contains(marks, "."))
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
