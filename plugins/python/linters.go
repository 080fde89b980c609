package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

func flake8(doc *sdk.Doc) {
	diag.Group(doc.Lines(), func(lines sdk.Span, i int, list *diag.List) int {
		d, code := parseCoded(lines.Text[i])
		if !isRuleCode(code) {
			return 0
		}
		list.Add(lines.At(i), d)
		_, next := parseCoded(lines.Peek(i + 1))
		if !isRuleCode(next) && diag.Underlines(lines.Peek(i+2), lines.Peek(i+1)) { // --show-source
			lines.Slice(i+1, i+3).Hide(sourceLines)
		}
		return 1
	})
}

func pylint(doc *sdk.Doc) {
	diag.Group(doc.Lines(), func(lines sdk.Span, i int, list *diag.List) int {
		line := lines.Text[i]
		if d, ok := parsePylint(line); ok {
			list.Add(lines.At(i), d)
			return 1
		}
		_, headsFindings := parsePylint(lines.Peek(i + 1))
		isModule := headsFindings && sdk.Scan(line, "************* Module %w")
		if isModule || sdk.Only(line, "-") && sdk.HasPrefix(lines.Peek(i+1), "Your code has been rated at ") {
			lines.At(i).Drop()
			return 1
		}
		return 0
	})
}

// parsePylint reads a message of one line, which ends in its name: "a.py:1:0: W0611: Unused import os (unused-import)".
func parsePylint(line string) (diag.Diagnostic, bool) {
	d, code := parseCoded(line)
	return d, isRuleCode(strings.TrimSuffix(code, ":")) && sdk.HasSuffix(d.Message, ")")
}

// parseCoded returns the diagnostic on line and the first word of its message, or "" for any other line.
func parseCoded(line string) (d diag.Diagnostic, code string) {
	d, _ = diag.Parse(line)
	code, _, _ = strings.Cut(d.Message, " ")
	return d, code
}

// isRuleCode accepts capitals followed by digits, such as F401.
func isRuleCode(word string) bool {
	letters := 0
	for letters < len(word) && word[letters] >= 'A' && word[letters] <= 'Z' {
		letters++
	}
	return letters > 0 && sdk.Digits(word[letters:])
}
