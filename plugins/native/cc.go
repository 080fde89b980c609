package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

const (
	sourceLines  = "source"
	contextLines = "context"
)

func compiler(in sdk.Input, out *sdk.Output) { writeDiagnostics(in.Lines(), out) }

// writeDiagnostics condenses what gcc and clang print, and keeps all other lines.
func writeDiagnostics(lines []string, out *sdk.Output) {
	w := diag.NewWriter(out)
	defer w.Flush()
	libraryNotes := map[string]bool{}
	lines = foldCandidates(lines, out)
	for len(lines) > 0 {
		line := lines[0]
		if n := includeChain(lines); n > 0 {
			writeIncludes(lines[:n], lines[n:], w, out)
			lines = lines[n:]
			continue
		}
		lines = lines[1:]
		d, ok := parseDiagnostic(line)
		if !ok {
			if isScope(line) && len(lines) > 0 && strings.Contains(lines[0], ": ") {
				out.Hide(1, contextLines)
			} else if line != "compilation terminated." {
				w.Line(line)
			}
			continue
		}
		size, labels := readSource(lines)
		out.Hide(size, sourceLines)
		lines = lines[size:]
		inLibrary := systemHeader(d.File)
		switch {
		case strings.HasPrefix(d.Message, "note: each undeclared identifier is reported only once"):
			continue
		case inLibrary && (libraryNotes[line] || sdk.HasPrefix(d.Message, "  ", "note: in instantiation of ")):
			out.Hide(1, contextLines)
			continue
		case inLibrary && strings.HasPrefix(d.Message, "note: "):
			libraryNotes[line] = true // every use of a template lists the same candidates
		}
		w.Add(d)
		for _, label := range labels {
			switch {
			case repeats(label.Text, d.Message):
			case label.Fix:
				w.Detail(" fix-it: " + label.Beside(d.Line()))
			default:
				w.Detail(" ^ " + label.Beside(d.Line()))
			}
		}
	}
}

// repeats reports whether message holds all of a row of labels, which wide gaps separate.
func repeats(labels, message string) bool {
	for label := range strings.SplitSeq(labels, "  ") {
		if !strings.Contains(message, strings.TrimSpace(label)) {
			return false
		}
	}
	return true
}

// parseDiagnostic wants a column and a severity, which tells a C compiler's
// lines from most others in a build. The steps of a template trace are indented instead.
func parseDiagnostic(line string) (diag.Diagnostic, bool) {
	d, ok := diag.Parse(line)
	return d, ok && strings.Contains(d.Position, ":") &&
		sdk.HasPrefix(d.Message, "error: ", "warning: ", "note: ", "fatal error: ", "  required ", "  recursively required ")
}

// readSource measures the excerpt under a diagnostic, and gives its labels and fix-it hints.
func readSource(lines []string) (size int, labels []diag.Label) {
	if excerpt := diag.ReadExcerpt(lines); excerpt.Size > 0 {
		return excerpt.Size, excerpt.Labels
	}
	// Before gcc 9 and clang 17 there is no gutter.
	if len(lines) < 2 || !diag.IsCaretLine(lines[1]) {
		return 0, nil
	}
	if len(lines) > 2 && sdk.Indent(lines[2]) > 0 && !sdk.Blank(lines[2]) {
		return 3, []diag.Label{{Text: strings.TrimSpace(lines[2]), Fix: true}}
	}
	return 2, nil
}

// isScope recognises a line that only names the function of the diagnostics after it.
func isScope(line string) bool {
	if !strings.HasSuffix(line, ":") {
		return false
	}
	file, scope, _ := strings.Cut(line, ": ")
	if strings.HasPrefix(scope, "In instantiation of ") {
		return systemHeader(file)
	}
	return !strings.Contains(file, " ") && sdk.HasPrefix(scope, "In function ", "In member function ", "In static member function ",
		"In constructor ", "In destructor ", "In lambda function", "At top level", "At global scope")
}

// includeChain counts the lines that tell how a header came to be included.
func includeChain(lines []string) int {
	n := 0
	for n < len(lines) && (strings.HasPrefix(lines[n], "In file included from ") || n > 0 && sdk.Scan(lines[n], " %_from %s:%d%s")) {
		n++
	}
	return n
}

// writeIncludes keeps the project's steps of a chain, unless the diagnostic
// that follows has a place in the project of its own.
func writeIncludes(chain, after []string, w *diag.Writer, out *sdk.Output) {
	if len(after) > 0 && isScope(after[0]) {
		after = after[1:]
	}
	placed := false
	if len(after) > 0 {
		d, ok := parseDiagnostic(after[0])
		placed = ok && !systemHeader(d.File)
	}
	for _, line := range chain {
		if _, place, _ := strings.Cut(line, "from "); placed || systemHeader(place) {
			out.Hide(1, contextLines)
		} else {
			w.Line("In file included from " + place)
		}
	}
}

func systemHeader(path string) bool {
	return sdk.HasPrefix(path, "/usr/include/", "/usr/local/include/", "/usr/lib/") ||
		sdk.Contains(path, "/include/c++/", ".sdk/usr/include/", "/sysroot/usr/include/")
}
