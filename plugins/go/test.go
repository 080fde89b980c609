package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

const (
	raceRuler   = "=================="
	raceWarning = "WARNING: DATA RACE"
)

func goTest(doc *sdk.Doc) {
	hidePassingTests(doc)
	lines := doc.Lines()
	if len(lines.Text) == 0 && !doc.Partial { // a whole run has a verdict, so these were picked, as by `| grep PASS`
		doc.Unchanged()
		return
	}
	if foldStacks(lines) {
		foldGoroutines(lines.Remaining())
		lines = lines.Remaining()
		elideFolders(lines)
	}
	tidy(lines)
	foldPackages(lines)
	diag.Group(lines, readBuildLine)
}

// tidy removes padding, rulers and what only repeats a neighbouring line.
func tidy(lines sdk.Span) {
	const instant = " (0.00s)"
	test, inRace := "", false
	for i, line := range lines.Text {
		next := lines.Peek(i + 1)
		switch r, isResult := parseResult(line); {
		case isResult:
			test = r.name
			if text, found := strings.CutSuffix(line, instant); found {
				lines.At(i).Rewrite(text, instant)
			}
		case line == raceRuler && (inRace || next == raceWarning):
			inRace = !inRace
			lines.At(i).Drop()
		case line == "" && (inRace || isGoroutineHeading(next)),
			line == "FAIL" && sdk.HasPrefix(next, "FAIL\t"),
			line == "PASS" && sdk.HasPrefix(next, passedPackage),
			line == "testing: warning: no tests to run" && sdk.HasSuffix(lines.Peek(i+2), noTestRan):
			lines.At(i).Drop()
		case isFuzzProgress(line) && isFuzzProgress(next):
			lines.At(i).Hide("fuzzing progress")
		case isBenchmark(line):
			lines.At(i).Rewrite(unpadBenchmark(line, lines.Peek(i-1)))
		case sdk.HasPrefix(line, "    "):
			if text, repeats := unpadTestify(line, test); repeats {
				lines.At(i).Drop()
			} else {
				lines.At(i).Rewrite(text)
			}
		}
	}
}

func isBenchmark(line string) bool {
	return sdk.HasPrefix(line, "Benchmark") && sdk.Contains(line, " ns/op")
}

// unpadBenchmark also leaves out the name from the later runs of -count.
func unpadBenchmark(line, above string) string {
	name, figures, _ := strings.Cut(line, "\t")
	if sdk.HasPrefix(above, name+"\t") && isBenchmark(above) {
		return " " + sdk.Squeeze(figures)
	}
	return sdk.Squeeze(line)
}

func isFuzzProgress(line string) bool { return sdk.HasPrefix(line, "fuzz: elapsed: ") }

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
		if sdk.HasPrefix(row, "    ") {
			return margin + "  " + value, false
		}
	}
	return line, false
}
