package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

// eslint serves Stylelint too.
var eslint = steps(hideLibraryFrames, groupProblems)

// groupProblems rewrites the default format of ESLint and Stylelint, which list a file's problems under its path.
func groupProblems(all pass) {
	file := ""
	diag.Group(all.Span, func(lines sdk.Span, i int, list *diag.List) int {
		line, next := lines.Text[i], lines.Peek(i+1)
		d, ok := parseProblem(line)
		switch {
		case line == "":
			if file = ""; !headsProblems(next, lines.Peek(i+2)) {
				return 0
			}
			lines.At(i).Drop()
		case !ok && lines.Peek(i-1) == "" && headsProblems(line, next):
			file = line
			lines.At(i).Merge()
		case !ok:
			return 0
		case file == "":
			lines.At(i).Rewrite(d.Position + " " + d.Message)
			return 0
		default:
			if next != "" && !startsProblem(next) {
				list.Flush() // the message goes on in the next line, so it must come last
			}
			d.File = file
			list.Add(lines.At(i), d)
		}
		return 1
	})
}

func headsProblems(line, next string) bool {
	if sdk.Indent(line) > 0 || !strings.ContainsAny(line, "./") || sdk.Contains(line, ": ") {
		return false
	}
	_, ok := parseProblem(next)
	return ok
}

func startsProblem(line string) bool {
	indent := sdk.Indent(line)
	return indent > 0 && indent < len(line) && line[indent] >= '0' && line[indent] <= '9'
}

// parseProblem reads "  12:5  error  Message  rule" without its padding, and leaves File empty.
func parseProblem(line string) (d diag.Diagnostic, ok bool) {
	if !startsProblem(line) {
		return d, false
	}
	position, rest, _ := strings.Cut(unindent(line), " ")
	severity, message, _ := strings.Cut(unindent(rest), " ")
	row, column, _ := strings.Cut(position, ":")
	isSeverity := slices.Contains([]string{"error", "warning", "✖", "⚠", "×", "‼"}, severity)
	if !isSeverity || !sdk.Digits(row) || !sdk.Digits(column) || sdk.Indent(message) == 0 {
		return d, false
	}
	message = strings.TrimSpace(message)
	if gap := strings.LastIndex(message, "  "); gap >= 0 && !sdk.Contains(message[gap+2:], " ") {
		message = strings.TrimRight(message[:gap], " ") + message[gap+1:]
	}
	return diag.Diagnostic{Position: position, Message: severity + " " + message}, true
}
