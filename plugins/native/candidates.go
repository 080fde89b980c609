package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

// manyCandidates is the number of a library's overloads from which their list no longer hints at what was meant.
const manyCandidates = 8

// A note is one of those under an error, with its include chain and excerpt.
type note struct {
	diag.Diagnostic
	lines []string
}

// foldCandidates hides a long list of the library's overloads that did not fit a
// call. The project's own stay, and so do those that make a call ambiguous.
func foldCandidates(lines []string, out *sdk.Output) []string {
	kept := lines[:0]
	for len(lines) > 0 {
		d, ok := parseDiagnostic(lines[0])
		size := 1
		var notes []note
		if ok && strings.HasPrefix(d.Message, "error: ") && !strings.Contains(d.Message, "ambiguous") {
			size += diag.ReadExcerpt(lines[1:]).Size
			notes = readNotes(lines[size:])
		}
		kept, lines = append(kept, lines[:size]...), lines[size:]
		many, hiding := countLibraryCandidates(notes) >= manyCandidates, false
		for _, n := range notes {
			if n.isCandidate() {
				hiding = many && systemHeader(n.File)
			}
			if hiding && (systemHeader(n.File) || n.givesReasonAt(d)) {
				out.Hide(len(n.lines), "library overloads")
			} else {
				kept = append(kept, n.lines...)
			}
			lines = lines[len(n.lines):]
		}
	}
	return kept
}

func readNotes(lines []string) (notes []note) {
	for {
		at := includeChain(lines)
		if at == len(lines) {
			return notes
		}
		d, ok := parseDiagnostic(lines[at])
		if !ok || !strings.HasPrefix(d.Message, "note: ") {
			return notes
		}
		size := at + 1 + diag.ReadExcerpt(lines[at+1:]).Size
		notes, lines = append(notes, note{d, lines[:size]}), lines[size:]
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

func (n note) isCandidate() bool { return strings.HasPrefix(n.Message, "note: candidate") }

// givesReasonAt spots why a template did not fit, which gcc places at the call.
func (n note) givesReasonAt(call diag.Diagnostic) bool {
	return n.File == call.File && n.Line() == call.Line() && strings.HasPrefix(n.Message, "note:   ")
}
