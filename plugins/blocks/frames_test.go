package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTheLastStateAndEachChangeStay(t *testing.T) {
	folded := 0
	rapid.Check(t, func(t *rapid.T) {
		states := slices.Repeat([]string{"queued"}, 12)
		var lines, last []string
		for tick := range rapid.IntRange(3, 9).Draw(t, "frames") {
			states[rapid.IntRange(0, 11).Draw(t, "job")] = rapid.SampledFrom([]string{"queued", "running", "failed", "done"}).Draw(t, "state")
			last = []string{fmt.Sprintf("Checked at second %d", tick)}
			for job, state := range states {
				last = append(last, fmt.Sprintf("  job number %d of the nightly build is %s", job, state))
			}
			lines = append(lines, last...)
		}
		shorter, hidden := foldFrames(lines, true)
		notes := 0
		for _, line := range shorter {
			if strings.HasPrefix(line, "[") {
				notes++
			}
		}
		if hidden != len(lines)-len(shorter)+notes || !slices.Equal(shorter[len(shorter)-len(last):], last) {
			t.Fatalf("%d hidden of %d:\n%s", hidden, len(lines), strings.Join(shorter, "\n"))
		}
		for _, line := range lines {
			if !slices.Contains(shorter, line) {
				t.Fatalf("%q is lost", line)
			}
		}
		folded += min(hidden, 1)
	})
	if folded < 50 {
		t.Errorf("only %d were folded", folded)
	}
}

func TestFailuresThatLookAlikeAreNoFrames(t *testing.T) {
	var lines []string
	for n := range 5 {
		lines = append(lines, fmt.Sprintf("Case number %d", n), "  AssertionError: the totals of the two orders differ by more than a cent",
			"  error raised while comparing the ledger with the statement", "  expected 10")
	}
	if shorter, hidden := foldFrames(lines, false); hidden > 0 {
		t.Errorf("they became:\n%s", strings.Join(shorter, "\n"))
	}
}
