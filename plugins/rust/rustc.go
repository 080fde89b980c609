package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
	"github.com/wtk-project/wtk/sdk/trace"
)

const sourceLines = "source"

// A report gathers the parts of one diagnostic.
type report struct {
	out     *sdk.Output
	message string
	line    string // of the place that labels are told relative to
	lint    string
	details []string
}

// writeDiagnostic writes the diagnostic that starts lines in the form of
// rustc's short messages, with its labels, notes and suggestions under it.
// It gives the number of lines read, which is 0 if there is none.
func writeDiagnostic(lines []string, w *diag.Writer, out *sdk.Output) int {
	if len(lines) < 2 || !sdk.HasPrefix(lines[0], "error", "warning") {
		return 0
	}
	d, ok := diag.ParseArrow(lines[1])
	if !ok {
		return 0
	}
	r := report{out: out, message: lines[0], line: d.Line()}
	size := 2
	for size < len(lines) {
		n := r.readPart(lines[size:])
		if n == 0 {
			break
		}
		size += n
	}
	d.Message = r.message
	if r.lint != "" {
		d.Message += " [" + r.lint + "]"
	}
	w.Add(d)
	for _, detail := range r.details {
		w.Detail(" " + detail)
	}
	return size
}

// readPart reads the next part of a diagnostic and gives its size, or 0 at the end.
func (r *report) readPart(lines []string) int {
	if excerpt := diag.ReadExcerpt(lines); excerpt.Size > 0 {
		r.out.Hide(excerpt.Size, sourceLines)
		for _, label := range excerpt.Labels {
			if text := label.Beside(r.line); !strings.Contains(r.message, text) {
				r.details = append(r.details, text)
			}
		}
		return excerpt.Size
	}
	line := lines[0]
	text := strings.TrimSpace(line)
	switch {
	case text == "|":
	case sdk.HasPrefix(line, "note: ", "help: "):
		return r.readChild(lines)
	case sdk.HasPrefix(text, "= note: ", "= help: ", "= warning: "):
		return r.readNote(lines)
	case sdk.HasPrefix(text, "::: ", "--> "):
		r.line = ""
		if trace.LibraryPath(text[len("::: "):]) {
			r.out.Hide(1, sourceLines)
		} else {
			r.details = append(r.details, text)
		}
	default:
		return 0
	}
	return 1
}

// readChild reads a note or help that has a place or a suggested change of its own.
func (r *report) readChild(lines []string) int {
	size := 1
	for size < len(lines) && continuesChild(lines[size]) {
		size++
	}
	r.details = append(r.details, lines[:size]...)
	if size < len(lines) {
		if place, ok := diag.ParseArrow(lines[size]); ok {
			r.line = place.Line()
			if trace.LibraryPath(place.File) {
				r.out.Hide(1, sourceLines)
			} else {
				r.details[len(r.details)-1] += " --> " + place.File + ":" + place.Position
			}
			return size + 1
		}
	}
	return size + r.readSuggestion(lines[size:])
}

// continuesChild accepts a later line of a child's message. A wide gutter is indented as far.
func continuesChild(line string) bool {
	return sdk.Indent(line) >= len("help: ") && !sdk.Blank(line) && !sdk.HasPrefix(line[sdk.Indent(line):], "|", "--> ", "= ")
}

// readSuggestion keeps the code as it would be after the change, or what is to go if that is all.
func (r *report) readSuggestion(lines []string) (size int) {
	var after, removed []string
	for ; size < len(lines); size++ {
		row, sign, ok := diag.ParseEdit(lines[size])
		if !ok {
			sign = '|'
			if row, ok = diag.ParseRow(lines[size]); !ok {
				break
			}
		}
		if row.Number == "" && (row.Text == "" || sdk.Only(row.Text, " +-~^")) {
			continue
		}
		shown := " " + row.Number + " " + string(sign) + " " + strings.TrimSpace(row.Text)
		if sign == '-' {
			removed = append(removed, shown)
		} else {
			after = append(after, shown)
		}
	}
	if len(after) == 0 {
		after, removed = removed, nil
	}
	r.details = append(r.details, after...)
	r.out.Hide(len(removed), sourceLines)
	return size
}

// readNote reads "= note: ..." and the lines that continue it.
func (r *report) readNote(lines []string) int {
	indent := sdk.Indent(lines[0])
	note := lines[0][indent+len("= "):]
	if lint := lintName(note); lint != "" {
		if r.lint == "" {
			r.lint = lint
		}
		return 1
	}
	r.details = append(r.details, note)
	size := 1
	for ; size < len(lines) && sdk.Indent(lines[size]) >= indent+len("= note: "); size++ {
		r.details = append(r.details, lines[size][indent+len("= "):])
	}
	return size
}

// lintName gives the lint that a boilerplate note is about, or "".
func lintName(note string) (lint string) {
	switch {
	case sdk.Scan(note, "help: for further information visit https://rust-lang.github.io/rust-clippy/%s#%w", nil, &lint):
		return "clippy::" + lint
	case sdk.Scan(note, "note: `#[%w(%w)]`%s on by default", nil, &lint),
		sdk.Scan(note, "help: to override `-%s` add `#[allow(%w)]`", nil, &lint):
		return lint
	}
	return ""
}
