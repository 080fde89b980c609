package main

import (
	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

// manyCandidates is the number of a library's overloads from which their list no longer hints at what was meant.
const manyCandidates = 8

// A note is one of those under an error, with its include chain and excerpt.
type note struct {
	diag.Diagnostic
	lines sdk.Span
}

// hideCandidates hides a long list of the library's overloads that did not fit the call
// at d, among the notes that start lines. The project's own stay, and so do those that make a call ambiguous.
func hideCandidates(d diag.Diagnostic, lines sdk.Span) {
	if !sdk.HasPrefix(d.Message, "error: ") || sdk.Contains(d.Message, "ambiguous") {
		return
	}
	notes := readNotes(lines)
	many, hiding := countLibraryCandidates(notes) >= manyCandidates, false
	for _, n := range notes {
		if n.isCandidate() {
			hiding = many && systemHeader(n.File)
		}
		if hiding && (systemHeader(n.File) || n.givesReasonAt(d)) {
			n.lines.Hide("library overloads")
		}
	}
}

func readNotes(lines sdk.Span) (notes []note) {
	for {
		at := includeChain(lines.Text)
		d, ok := parseDiagnostic(lines.Peek(at))
		if !ok || !sdk.HasPrefix(d.Message, "note: ") {
			return notes
		}
		size := at + 1 + diag.ReadExcerpt(lines.Text[at+1:]).Size
		notes, lines = append(notes, note{d, lines.Slice(0, size)}), lines.From(size)
	}
}

func countLibraryCandidates(notes []note) (count int) {
	for _, n := range notes {
		if n.isCandidate() && systemHeader(n.File) {
			count++
		}
	}
	return count
}

func (n note) isCandidate() bool { return sdk.HasPrefix(n.Message, "note: candidate") }

// givesReasonAt spots why a template did not fit, which gcc places at the call.
func (n note) givesReasonAt(call diag.Diagnostic) bool {
	return n.File == call.File && n.Line() == call.Line() && sdk.HasPrefix(n.Message, "note:   ")
}
