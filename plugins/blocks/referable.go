package main

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/internal/blockplan"
	"github.com/wtk-project/wtk/plugins/internal/layout"
)

// isReferable reports whether lines are surely no failure, diagnostic, record or answer to a search.
func isReferable(printers []printer, lines []string) bool {
	surelyEdited := true
	for _, p := range printers {
		readsFile := p.kind == blockplan.Source || p.kind == blockplan.Numbered
		if !p.harmless || p.kind == blockplan.Data || readsFile && (p.file.record || len(p.queries) > 0) {
			return false
		}
		surelyEdited = surelyEdited && (p.file.edited || !readsFile)
	}
	return surelyEdited || len(findFailures(withoutNumbers(lines))) == 0
}

func withoutNumbers(lines []string) []string {
	bare := slices.Clone(lines)
	for i, line := range bare {
		if layout.LineNumber(line) != "" {
			_, bare[i], _ = strings.Cut(line, "\t")
		}
	}
	return bare
}

// rangeRead returns the numbers of a run that is all that one read of a file printed, or "".
func (s *splitter) rangeRead(r run) string {
	sources := s.ofKind[blockplan.Source]
	if s.cut || r.start > 0 || bits.OnesCount64(r.owners&sources) != 1 || s.shapes[0] == message {
		return ""
	}
	reader := bits.TrailingZeros64(r.owners & sources)
	mayPrint := func(p printer) bool { return p.kind != blockplan.Other || p.anyLine || p.echo != nil }
	f := s.printers[reader].file
	if f.first == 0 || !f.unbroken || slices.ContainsFunc(s.printers[:reader], mayPrint) {
		return ""
	}
	return strconv.Itoa(f.first) + "-" + strconv.Itoa(f.first+r.end-1)
}

// numbersOf lists the ranges of the numbers that lines carry. A line without one is "0-0".
func numbersOf(lines []string) string {
	var ranges []string
	first, last := 0, 0
	for i := 0; i <= len(lines); i++ {
		number := 0
		if i < len(lines) {
			number, _ = strconv.Atoi(layout.LineNumber(lines[i]))
		}
		if number != last+1 || last == 0 {
			if i > 0 {
				ranges = append(ranges, strconv.Itoa(first)+"-"+strconv.Itoa(last))
			}
			first = number
		}
		last = number
	}
	return strings.Join(ranges, ",")
}
