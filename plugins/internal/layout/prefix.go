package layout

import "strings"

// Ellipsis ends a heading that each indented line below it continues.
const Ellipsis = "…"

const (
	minPrefix      = 16 // bytes
	minPrefixLines = 3
	// minPrefixSaving, in bytes, keeps short lists in the form that the tool gave them.
	minPrefixSaving = 120
)

// SharedPrefix gives the long start that a run of lines shares once, ended by an
// ellipsis, and the rest of each line indented below it. room returns how many
// of a line's bytes may go into a heading.
func SharedPrefix(room func(line string) int) Layout {
	return Layout{func(lines []string) []string { return sharePrefixes(lines, room) }, expandPrefixes}
}

func sharePrefixes(lines []string, room func(string) int) []string {
	out := make([]string, 0, len(lines))
	for len(lines) > 0 {
		size, n := bestRun(lines, room)
		if n < minPrefixLines || size*(n-1) < minPrefixSaving || isIndented(lines, n) {
			n = max(n-1, 1) // its last line may start a better run
			out, lines = append(out, lines[:n]...), lines[n:]
			continue
		}
		out = append(out, lines[0][:size]+Ellipsis)
		for _, line := range lines[:n] {
			out = append(out, " "+line[size:])
		}
		lines = lines[n:]
	}
	return out
}

// bestRun returns the size of a prefix and how many lines share it. A run ends
// where a shorter prefix would cost its lines more than a new heading does.
func bestRun(lines []string, room func(string) int) (size, n int) {
	first := lines[0]
	if len(first) <= minPrefix || first[0] == ' ' || first[0] == '\t' {
		return 0, 1
	}
	size = len(first)
	for n = 1; n < len(lines); n++ {
		shared := commonLength(first[:size], lines[n])
		if shared < minPrefix {
			break
		}
		if n == 1 {
			shared = min(shared, room(first))
		}
		shared = atBoundary(first, min(shared, room(lines[n]), len(lines[n])-1, len(first)-1))
		if shared < minPrefix || n >= minPrefixLines && (size-shared)*n > size {
			break
		}
		size = shared
	}
	return size, n
}

func commonLength(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// atBoundary shortens a prefix of line to the end of a folder, field, label or hour, so that no word is cut.
func atBoundary(line string, size int) int {
	for ; size > 1; size-- {
		last, before := line[size-1], line[size-2]
		endsLabel := last == ' ' && (before == ':' || before == ']' || before == '|' || before == '-' || before >= 0x80)
		endsHour := last == ':' && size > 4 && line[size-4] == 'T' && leadingDigits(line[size-3:]) == 2
		if last == '/' || last == '\t' || last == ':' && before == ':' || endsLabel || endsHour {
			return size
		}
	}
	return 0
}

func expandPrefixes(lines []string) []string {
	out := make([]string, 0, len(lines))
	for i := 0; i < len(lines); i++ {
		prefix, isHeading := strings.CutSuffix(lines[i], Ellipsis)
		if !isHeading || !isIndented(lines, i+1) || isIndented(lines, i) {
			out = append(out, lines[i])
			continue
		}
		for ; isIndented(lines, i+1); i++ {
			out = append(out, prefix+lines[i+1][1:])
		}
	}
	return out
}
