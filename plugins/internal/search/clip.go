package search

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	// minClipped is the size, in bytes, past which a hit is minified code or data rather than a paragraph.
	minClipped = 2000
	// margin is how many bytes stay at the start of a hit and on each side of a match.
	margin = 160
)

// ClippedKind is what a marker calls the hits that Clip has shortened.
const ClippedKind = "parts of long lines"

// Clip shortens a very long hit to its start and the text around each match. It
// returns the line itself if the matches cannot be found or fill much of it.
func (q Query) Clip(line string) string {
	if len(line) < minClipped || q.FirstMatch(line) < 0 {
		return line
	}
	kept, folded := make([]bool, len(line)), lower(line)
	keep := func(from, to int) {
		for i := max(from, 0); i < min(to, len(line)); i++ {
			kept[i] = true
		}
	}
	keep(0, strings.IndexByte(line, ':')+margin)
	for _, literal := range q.literals {
		for from, keptTo := 0, 0; ; {
			at := strings.Index(folded[from:], literal)
			if at < 0 {
				break
			}
			keep(max(from+at-margin, keptTo), from+at+len(literal)+margin)
			from, keptTo = from+at+len(literal), from+at+len(literal)+margin
		}
	}
	var text strings.Builder
	for start, end := 0, 0; start < len(line); start = end {
		for end < len(line) && (kept[end] == kept[start] || !utf8.RuneStart(line[end])) {
			end++
		}
		if kept[start] || end-start < margin {
			text.WriteString(line[start:end])
		} else {
			text.WriteString("[… " + strconv.Itoa(utf8.RuneCountInString(line[start:end])) + " characters …]")
		}
	}
	if text.Len() > len(line)/2 {
		return line
	}
	return text.String()
}
