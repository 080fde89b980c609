package main

import (
	"strings"
	"unicode/utf8"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

// The titles of pytest's sections.
const (
	sessionTitle  = "test session starts"
	warningsTitle = "warnings summary"
	summaryTitle  = "short test summary info"
)

// A section is the lines under one ruled heading.
type section struct {
	rule  byte // '=' for a part of the report, '_' for one test, '!' for an interruption; 0 before the first
	title string
	lines []string
}

func pytest(in sdk.Input, out *sdk.Output) {
	sections := splitSections(in.Lines())
	s := readSummary(sections)
	for i, part := range sections {
		switch {
		case part.rule == 0, part.title == sessionTitle:
			writeSession(part, s, out)
		case part.rule == '_':
			out.Line(s.heading(part.title))
			writeFailure(foldRecursion(trace.Fold(part.lines, out), out), out)
		case strings.HasPrefix(part.title, warningsTitle):
			out.Line("= ", part.title, " =")
			writeWarnings(part.lines, s.finished, out)
		case part.title == summaryTitle:
			s.writeRest(part.lines, out)
		case part.rule == '!', isTotals(part.title):
			out.Line(part.title)
			writeFilled(part.lines, out)
		default:
			// Headings such as "FAILED path::test" make the one above them needless.
			headed := len(part.lines) == 0 && i+1 < len(sections) && sections[i+1].rule == '_' && s.names(sections[i+1].title)
			if !headed {
				out.Line("= ", part.title, " =")
			}
			writeFilled(part.lines, out)
		}
	}
}

func splitSections(lines []string) []section {
	sections, start := []section{{}}, 0
	width := 0 // of pytest's own rulers, which tells them from those that a test printed
	for i, line := range lines {
		title := ruledTitle(line, "=_!")
		if title == "" {
			continue
		}
		size := utf8.RuneCountInString(line)
		if title == sessionTitle || title == "ERRORS" || title == "FAILURES" {
			width = size
		}
		if overflows := line[1] == ' ' && size > width; width == 0 || size == width || overflows {
			sections[len(sections)-1].lines = lines[start:i]
			sections, start = append(sections, section{rule: line[0], title: title}), i+1
		}
	}
	sections[len(sections)-1].lines = lines[start:]
	return sections
}

// ruledTitle gives the title of a line such as "=== title ===", drawn with one of rules, or "".
func ruledTitle(line, rules string) string {
	const minWidth = 39 // pytest rules a line to the terminal's width, and takes 40 at least
	if len(line) < minWidth || strings.IndexByte(rules, line[0]) < 0 || line[len(line)-1] != line[0] {
		return ""
	}
	title := strings.Trim(line, line[:1])
	if len(title) < 3 || title[0] != ' ' || title[len(title)-1] != ' ' || sdk.Only(title, " _") {
		return ""
	}
	return title[1 : len(title)-1]
}

// isTotals recognises "3 failed, 30 passed in 0.27s".
func isTotals(text string) bool {
	return sdk.Scan(text, "%d %s in %fs%s") || strings.HasPrefix(text, "no tests ran in ")
}

// writeWarnings keeps each warning with its place, but not the tests that met
// it, unless the report was cut before it could name those that failed.
func writeWarnings(lines []string, finished bool, out *sdk.Output) {
	for i, line := range lines {
		id, rest := cutNodeID(line)
		switch {
		case sdk.Blank(line), strings.HasPrefix(line, "-- Docs: https://docs.pytest.org/"):
		case finished && id != "" && rest == "":
			out.Hide(1, "tests that warned")
		case i > 0 && i+1 < len(lines) && lines[i+1] == "" && sdk.Indent(line) == 4 && sdk.Scan(lines[i-1], "  %s:%d: %wWarning: %s"):
			out.Hide(1, sourceLines)
		default:
			out.Line(line)
		}
	}
}

// writeFilled writes the lines that are not blank.
func writeFilled(lines []string, out *sdk.Output) {
	for _, line := range lines {
		if !sdk.Blank(line) {
			out.Line(line)
		}
	}
}
