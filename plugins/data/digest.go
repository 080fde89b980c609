package main

import (
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/logfold"
	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

// A digest shortens the output of a program that no filter knows. Of a run that
// succeeded it keeps the warnings, both ends, and the odd lines if they are few.
// In a run that failed any line may be the cause, so it removes only passing
// tests, library frames and chatter.
type digest struct{ first, last int }

const (
	linesBefore = 3  // kept before a sign of trouble
	linesAfter  = 5  // kept after one, besides those that are indented under it
	minChatter  = 10 // lines of one shape
	maxOdd      = 10 // lines that are not chatter
)

func (d digest) filter(in sdk.Input, out *sdk.Output) {
	lines := trace.Fold(in.Lines(), out)
	passed := make([]bool, len(lines))
	for i, line := range lines {
		passed[i] = passes(line)
	}
	failed := !in.Succeeded() || reportsFailure(lines, passed)
	kept, troubled := nearTrouble(lines, passed, failed)
	odd := oddLines(lines, passed, kept, failed)
	end := len(lines)
	for end > 0 && sdk.Blank(lines[end-1]) {
		end--
	}
	last := d.last
	if failed && !troubled {
		last = end // the cause is in words that we do not know
	}
	for i, line := range lines {
		switch {
		case sdk.Blank(line):
		case i < end-1 && passed[i]:
			out.Hide(1, "passing tests")
		case kept[i] || i < d.first || i >= end-last || odd[i]:
			out.Line(line)
		default:
			out.Hide(1, "other output")
		}
	}
}

// oddLines marks the lines that stand out from the chatter. After a failure, chatter
// differs only in its digits; after a success it need only share its first word.
func oddLines(lines []string, passed, kept []bool, failed bool) []bool {
	counts, byShape := make([]*int, len(lines)), map[string]*int{}
	var shape []byte
	for i, line := range lines {
		if !failed {
			line, _, _ = strings.Cut(line[sdk.Indent(line):], " ")
		}
		shape = appendWithoutDigits(shape[:0], line)
		if counts[i] = byShape[string(shape)]; counts[i] == nil {
			counts[i] = new(int)
			byShape[string(shape)] = counts[i]
		}
		*counts[i]++
	}
	odd, total := make([]bool, len(lines)), 0
	for i, line := range lines {
		if odd[i] = *counts[i] < minChatter && !kept[i] && !sdk.Blank(line) && !passed[i]; odd[i] {
			total++
		}
	}
	if !failed && total > maxOdd {
		clear(odd)
	}
	return odd
}

// reportsFailure is for a script that loses its status.
func reportsFailure(lines []string, passed []bool) bool {
	for i, line := range lines {
		if !passed[i] && line != "" && sdk.Contains(line, "FAIL", "not ok ", "✗", "✕", "✖", "Traceback", "panic") {
			return true
		}
	}
	return false
}

// nearTrouble marks each line that may be an error or a warning, and those that explain it.
func nearTrouble(lines []string, passed []bool, failed bool) (kept []bool, troubled bool) {
	before, after := 0, 0
	if failed {
		before, after = linesBefore, linesAfter
	}
	kept = make([]bool, len(lines))
	until, indent, listing := -1, -1, false
	for i, line := range lines {
		switch {
		case sdk.Blank(line):
			listing = listing && strings.HasSuffix(lines[i-1], ":")
		case !passed[i] && (namesPlace(line) || logfold.TellsOfTrouble(line)):
			for j := max(i-before, 0); j <= i; j++ {
				kept[j] = true
			}
			if i > 0 && (strings.HasSuffix(lines[i-1], ":") || sdk.Indent(lines[i-1]) < sdk.Indent(line)) {
				kept[i-1] = true // a heading, such as the file's name
			}
			if indent < 0 || sdk.Indent(line) < indent {
				indent = sdk.Indent(line)
			}
			troubled, until, listing = true, i+after, listing || strings.HasSuffix(line, ":")
		case indent >= 0 && sdk.Indent(line) > indent:
			kept[i] = true
		default:
			kept[i], indent = listing || i <= until, -1
		}
	}
	return kept, troubled
}

// namesPlace reports whether line starts with file.ext:line or line:column, as a finding does.
func namesPlace(line string) bool {
	file, rest, _ := strings.Cut(line[sdk.Indent(line):], ":")
	return rest != "" && rest[0]-'0' < 10 && !strings.Contains(file, " ") &&
		(strings.Contains(file, ".") || sdk.Scan(line, "%_%d:%d: %s"))
}

func passes(line string) bool {
	line = strings.TrimRight(line[sdk.Indent(line):], " ")
	if rest, ok := strings.CutPrefix(line, "ok "); ok {
		return sdk.Digits(firstWord(rest))
	}
	if name, ok := strings.CutPrefix(line, "PASS: "); ok {
		return !sdk.Digits(firstWord(strings.TrimSpace(name))) // a total
	}
	return sdk.HasPrefix(line, "✓ ", "✔ ", "√ ", "PASS ", "--- PASS: ", "[PASS] ", "[       OK ] ") ||
		hasSuffix(line, "... ok", "... OK", "... PASSED", "... passed") && !sdk.HasPrefix(line, "-", "+", "E ")
}

func appendWithoutDigits(to []byte, line string) []byte {
	for i := range len(line) {
		if line[i]-'0' >= 10 {
			to = append(to, line[i])
		}
	}
	return to
}
