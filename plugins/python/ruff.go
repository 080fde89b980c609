package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

// ruff writes each finding as its concise format does.
func ruff(in sdk.Input, out *sdk.Output) {
	w := diag.NewWriter(out)
	defer w.Flush()
	for lines := in.Lines(); len(lines) > 0; {
		d, size := parseFinding(lines)
		if size == 0 {
			if !sdk.Blank(lines[0]) {
				w.Line(lines[0])
			}
			lines = lines[1:]
			continue
		}
		w.Add(d)
		lines = lines[size:]
		lines = lines[writeFindingBody(d, lines, w, out):]
	}
}

// parseFinding reads a message with its place under it, or before it as up to ruff 0.12.
func parseFinding(lines []string) (d diag.Diagnostic, size int) {
	if len(lines) > 1 {
		if d, ok := diag.ParseArrow(lines[1]); ok && isRuffMessage(lines[0]) {
			d.Message = lines[0]
			return d, 2
		}
	}
	if d, ok := diag.Parse(lines[0]); ok && isRuffMessage(d.Message) {
		return d, 1
	}
	return diag.Diagnostic{}, 0
}

// isRuffMessage wants a code such as F401 or a name such as "invalid-syntax:"
// first. A bare "error:" is some compiler's.
func isRuffMessage(message string) bool {
	first, _, _ := strings.Cut(message, " ")
	if name, found := strings.CutSuffix(first, ":"); found {
		return name != "warning" && name != "note" && name != "help" && !strings.HasPrefix(name, "error")
	}
	number := strings.TrimLeft(first, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	return number != first && sdk.Digits(number)
}

// writeFindingBody reads the excerpt, advice and fix under a finding, and gives their size.
func writeFindingBody(d diag.Diagnostic, lines []string, w *diag.Writer, out *sdk.Output) int {
	size := writeLabels(d, lines, w, out)
	// Another part of the same file, such as an earlier definition, gets an excerpt of its own.
	for size > 0 && size < len(lines) && strings.HasPrefix(strings.TrimLeft(lines[size], " "), "::: "+d.File+":") {
		w.Detail(" " + strings.TrimLeft(lines[size], " "))
		size += 1 + writeLabels(d, lines[size+1:], w, out)
	}
	if size < len(lines) {
		if help := strings.TrimLeft(lines[size], " ="); strings.HasPrefix(help, "help: ") {
			if size++; strings.Contains(d.Message, " [*] ") { // --fix does it
				out.Hide(1, "fixes")
			} else {
				w.Detail(" " + help)
			}
		}
	}
	for ; size < len(lines) && isFixRow(lines[size]); size++ {
		out.Hide(1, "fixes")
	}
	return size
}

// writeLabels writes what is said in the excerpt that starts lines, and gives its size.
func writeLabels(d diag.Diagnostic, lines []string, w *diag.Writer, out *sdk.Output) int {
	excerpt := diag.ReadExcerpt(lines)
	out.Hide(excerpt.Size, sourceLines)
	for _, label := range excerpt.Labels {
		if !strings.Contains(d.Message, label.Text) {
			w.Detail(" " + label.Beside(d.Line()))
		}
	}
	return excerpt.Size
}

func isFixRow(line string) bool {
	_, unchanged := diag.ParseRow(line)
	_, _, changed := diag.ParseEdit(line)
	return unchanged || changed || sdk.Indent(line) > 0 && sdk.Only(line, " -")
}
