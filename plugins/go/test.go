package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

const (
	raceRuler   = "=================="
	raceWarning = "WARNING: DATA RACE"
)

func goTest(in sdk.Input, out *sdk.Output) {
	lines := dropPassingTests(in, out)
	if len(lines) == 0 { // as after `| grep PASS`: the passing tests are what was asked for
		out.Unchanged()
		return
	}
	lines = foldStacks(lines, out)
	lines = foldGoroutines(lines, out)
	lines = tidy(lines, out)
	lines = foldPackages(lines, out)
	writeDiagnostics(lines, out)
}

// tidy removes padding, rulers and what only repeats a neighbouring line.
func tidy(lines []string, out *sdk.Output) []string {
	kept, test, inRace := lines[:0], "", false
	for i, line := range lines {
		next := ""
		if i+1 < len(lines) {
			next = lines[i+1]
		}
		if r, ok := parseResult(line); ok {
			test, line = r.name, strings.TrimSuffix(line, " (0.00s)")
		}
		switch {
		case line == raceRuler && (inRace || next == raceWarning):
			inRace = !inRace
			continue
		case line == "" && (inRace || isGoroutineHeading(next)),
			line == "FAIL" && strings.HasPrefix(next, "FAIL\t"),
			line == "PASS" && strings.HasPrefix(next, passedPackage):
			continue
		case isFuzzProgress(line) && isFuzzProgress(next):
			out.Hide(1, "fuzzing progress")
			continue
		case strings.HasPrefix(line, "Benchmark") && strings.Contains(line, " ns/op"):
			line = sdk.Squeeze(line)
		case strings.HasPrefix(line, "    "):
			var repeats bool
			if line, repeats = unpadTestify(line, test); repeats {
				continue
			}
		}
		kept = append(kept, line)
	}
	return kept
}

func isFuzzProgress(line string) bool { return strings.HasPrefix(line, "fuzz: elapsed: ") }

// unpadTestify narrows the label column of testify's reports, and spots the row that repeats the test's name.
func unpadTestify(line, test string) (_ string, repeats bool) {
	margin, row, _ := strings.Cut(line, "\t")
	label, value, isRow := strings.Cut(row, "\t")
	if !isRow || !sdk.Only(margin, " ") {
		return line, false
	}
	switch label = strings.TrimRight(label, " "); label {
	case "Error Trace:", "Error:", "Messages:", "Test:":
		return margin + label + " " + value, label == "Test:" && value == test
	case "":
		if strings.HasPrefix(row, "    ") {
			return margin + "  " + value, false
		}
	}
	return line, false
}
