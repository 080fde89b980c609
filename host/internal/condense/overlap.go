package condense

import (
	"cmp"
	"hash/maphash"
	"math/bits"
	"slices"
)

const (
	// minOverlap is the fewest lines that a reference stands for.
	minOverlap = 10
	// maxComparisons bounds the search in text that repeats itself.
	maxComparisons = 2 << 20
)

// An overlap is a run of new lines that stands, byte for byte, in an earlier text.
type overlap struct {
	start, end int // in the new lines
	source     int // which earlier text
}

func (o overlap) length() int { return o.end - o.start }

// findOverlaps lists the maximal overlaps, the longest first and of equals the newest.
// It indexes only the new lines, so the earlier ones cost one pass.
func findOverlaps(lines []string, earlier [][]string) (found []overlap) {
	seed, starts := maphash.MakeSeed(), map[uint64][]int{}
	eachWindow(seed, lines, func(at int, hash uint64) { starts[hash] = append(starts[hash], at) })
	budget := maxComparisons
	for source := len(earlier) - 1; source >= 0 && len(starts) > 0; source-- {
		old := earlier[source]
		eachWindow(seed, old, func(at int, hash uint64) {
			for _, start := range starts[hash] {
				if budget--; budget < 0 {
					return
				}
				if start > 0 && at > 0 && lines[start-1] == old[at-1] && old[at-1] != noLine {
					continue // it is inside one that is found
				}
				n := 0
				for start+n < len(lines) && at+n < len(old) && lines[start+n] == old[at+n] && old[at+n] != noLine {
					n++
				}
				if budget -= n; n >= minOverlap {
					found = append(found, overlap{start, start + n, source})
				}
			}
		})
	}
	slices.SortStableFunc(found, func(a, b overlap) int { return cmp.Compare(b.length(), a.length()) })
	return found
}

// eachWindow calls visit with a rolling hash of every minOverlap lines in a row.
func eachWindow(seed maphash.Seed, lines []string, visit func(start int, hash uint64)) {
	var recent [minOverlap]uint64
	var hash uint64
	first := 0 // of the lines in a row that the view holds
	for i, line := range lines {
		if line == noLine {
			first = i + 1
		}
		next := maphash.String(seed, line)
		hash = bits.RotateLeft64(hash, 1) ^ bits.RotateLeft64(recent[i%minOverlap], minOverlap) ^ next
		if recent[i%minOverlap] = next; i+1-first >= minOverlap {
			visit(i+1-minOverlap, hash)
		}
	}
}

// covered counts the lines that stand in any of the earlier texts.
func covered(lines []string, earlier [][]string) (count int) {
	seen := make([]bool, len(lines))
	for _, o := range findOverlaps(lines, earlier) {
		for i := o.start; i < o.end; i++ {
			if !seen[i] {
				seen[i], count = true, count+1
			}
		}
	}
	return count
}
