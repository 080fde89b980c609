package main

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestStretchAgreesWithTryingEveryPair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 9).Draw(t, "lines")
		draw := func(label string, size int) []bool {
			return rapid.SliceOfN(rapid.SampledFrom([]bool{true, true, false}), size, size).Draw(t, label)
		}
		starts, ends, mayStart, mayEnd := draw("starts", n+1), draw("ends", n+1), draw("mayStart", n+1), draw("mayEnd", n+1)
		s := stretch{
			fits: draw("fits", n), maxLines: rapid.SampledFrom([]int{1, 2, 4, unbounded}).Draw(t, "max"), required: rapid.Bool().Draw(t, "required"),
			mayStart: func(i int) bool { return mayStart[i] }, mayEnd: func(i int) bool { return mayEnd[i] },
		}
		wantEnds, wantStarts, wantCover := make([]bool, n+1), make([]bool, n+1), make([]bool, n)
		for from := 0; from <= n; from++ {
			for to := from; to <= n && to-from <= s.maxLines && !slices.Contains(s.fits[from:to], false); to++ {
				if from == to && s.required || from < to && (!mayStart[from] || !mayEnd[to] && to-from != s.maxLines) {
					continue
				}
				wantEnds[to], wantStarts[from] = wantEnds[to] || starts[from], wantStarts[from] || ends[to]
				for i := from; i < to && starts[from] && ends[to]; i++ {
					wantCover[i] = true
				}
			}
		}
		cover := make([]bool, n)
		s.cover(starts, ends, func(i int) { cover[i] = true })
		if !slices.Equal(s.ends(starts), wantEnds) || !slices.Equal(s.starts(ends), wantStarts) || !slices.Equal(cover, wantCover) {
			t.Fatalf("got %v %v %v\nwant %v %v %v", s.ends(starts), s.starts(ends), cover, wantEnds, wantStarts, wantCover)
		}
	})
}
