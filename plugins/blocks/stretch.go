package main

// A stretch is a run of lines that all fit, up to a length. Its places are those
// between lines: place i is before line i. Each method is one pass over the lines.
type stretch struct {
	fits     []bool
	maxLines int
	required bool // it cannot be empty
	// mayStart and mayEnd, if set, rule places out. A stretch of the full length may end anywhere.
	mayStart, mayEnd func(place int) bool
}

func (s stretch) startsAt(place int) bool { return s.mayStart == nil || s.mayStart(place) }
func (s stretch) endsAt(place int) bool   { return s.mayEnd == nil || s.mayEnd(place) }

// ends returns the places where the stretch can end, given those where it can start.
func (s stretch) ends(starts []bool) []bool {
	ends := make([]bool, len(starts))
	if !s.required {
		copy(ends, starts)
	}
	latest, runStart := -1, 0
	for i, fits := range s.fits {
		if !fits {
			latest, runStart = -1, i+1
			continue
		}
		if starts[i] && s.startsAt(i) {
			latest = i
		}
		full := i + 1 - s.maxLines
		short := latest >= 0 && latest >= full && s.endsAt(i+1)
		if short || full >= runStart && full <= i && starts[full] && s.startsAt(full) {
			ends[i+1] = true
		}
	}
	return ends
}

// starts returns the places where the stretch can start, given those where it can end.
func (s stretch) starts(ends []bool) []bool {
	starts := make([]bool, len(ends))
	if !s.required {
		copy(starts, ends)
	}
	earliest, runEnd := -1, len(s.fits)
	for i := len(s.fits) - 1; i >= 0; i-- {
		if !s.fits[i] {
			earliest, runEnd = -1, i
			continue
		}
		if ends[i+1] && s.endsAt(i+1) {
			earliest = i + 1
		}
		short, full := earliest >= 0 && earliest-i <= s.maxLines, s.maxLines <= runEnd-i && ends[i+s.maxLines]
		if (short || full) && s.startsAt(i) {
			starts[i] = true
		}
	}
	return starts
}

// cover calls visit once for each line that the stretch can hold between such a start and such an end.
func (s stretch) cover(starts, ends []bool, visit func(line int)) {
	var runEnd int
	for runStart := 0; runStart < len(s.fits); runStart = runEnd + 1 {
		for runEnd = runStart; runEnd < len(s.fits) && s.fits[runEnd]; {
			runEnd++
		}
		covered, scanned, farthest := runStart, runStart, -1
		for start := runStart; start < runEnd; start++ {
			if !starts[start] || !s.startsAt(start) {
				continue
			}
			limit := start + min(s.maxLines, runEnd-start)
			for ; scanned < limit; scanned++ {
				if ends[scanned+1] && s.endsAt(scanned+1) {
					farthest = scanned + 1
				}
			}
			end := farthest
			if limit-start == s.maxLines && ends[limit] {
				end = limit
			}
			for covered = max(covered, start); covered < end; covered++ {
				visit(covered)
			}
		}
	}
}
