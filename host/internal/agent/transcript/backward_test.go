package transcript

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestBackwardGivesEachWholeLineWithinTheLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		var lines []string
		for i := range random.IntN(12) {
			lines = append(lines, strings.Repeat(string(rune('a'+i)), random.IntN(1<<random.IntN(20)))+"\n")
		}
		text := strings.Join(lines, "")
		floor := random.IntN(2) * random.IntN(len(text)+1)
		var got, want []string
		readBackward(strings.NewReader(text), int64(floor), int64(len(text)), func(line []byte, err error) bool {
			got = append(got, string(line)+"\n")
			return err == nil
		})
		start := len(text)
		for _, line := range slices.Backward(lines) {
			if start -= len(line); start > floor || floor == 0 {
				want = append(want, line)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %d lines, want %d of %d", len(got), len(want), len(lines))
		}
	}
}
