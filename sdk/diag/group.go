package diag

import "github.com/wtk-project/wtk/sdk"

// A Writer writes diagnostics in the order given. Where several in a row are in
// one file, it names the file once:
//
//	src/stats.c:
//	6:23: warning: unused variable 'n'
//	7:17: error: 'total' undeclared
//
// Send every line through it, and call Flush at the end.
type Writer struct {
	out     *sdk.Output
	first   Diagnostic // held until it is known whether a second follows
	details []string   // those of first
	count   int        // diagnostics in the current file
}

// NewWriter gives a Writer that writes to out.
func NewWriter(out *sdk.Output) *Writer { return &Writer{out: out} }

// Add writes a diagnostic.
func (w *Writer) Add(d Diagnostic) {
	if w.count == 0 || d.File != w.first.File {
		w.Flush()
		w.first, w.count = d, 1
		return
	}
	if w.count++; w.count == 2 {
		w.out.Line(d.File, ":")
		w.out.Line(w.first.Position, ": ", w.first.Message)
		w.out.Lines(w.details)
	}
	w.out.Line(d.Position, ": ", d.Message)
}

// Detail writes a line that belongs with the diagnostics around it, such as a
// note. It does not end their group, so it should name no other file.
func (w *Writer) Detail(line string) {
	if w.count == 1 {
		w.details = append(w.details, line)
	} else {
		w.out.Line(line)
	}
}

// Line writes any other line, and ends the group.
func (w *Writer) Line(line string) {
	w.Flush()
	w.out.Line(line)
}

// Flush writes what is held, and ends the group.
func (w *Writer) Flush() {
	if w.count == 1 {
		w.out.Line(w.first.File, ":", w.first.Position, ": ", w.first.Message)
		w.out.Lines(w.details)
	}
	w.count, w.details = 0, w.details[:0]
}
