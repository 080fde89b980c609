package main

import (
	"slices"
	"strconv"

	"github.com/wtk-project/wtk/sdk"
)

const (
	minFrames = 3
	// minFolded is the size, in bytes, from which repeated lines are worth a note in their place.
	minFolded = 120
	// maxPeriod is the most lines of a block that is looked for directly below itself.
	maxPeriod = 12
	// maxHeadingSearch is how many lines may stand before the first frame.
	maxHeadingSearch = 40
)

// foldFrames shortens output that shows one view again and again. The last state
// stays whole, and of each before it the lines that changed. Unless the command
// is known to poll, a line that reports trouble always stays.
func foldFrames(lines []string, polls bool) (shorter []string, hidden int) {
	starts := frameStarts(lines)
	if len(starts) < minFrames {
		return foldRepeats(lines)
	}
	last := lines[starts[len(starts)-1]:]
	shorter = slices.Clone(lines[:starts[0]])
	known, unchanged, hiddenBytes, allBytes := outlineOf(last), 0, 0, 0
	note := func(text string) {
		if unchanged > 0 {
			text = sdk.Count(unchanged, "update") + " with no change; " + text
		}
		shorter, unchanged = append(shorter, "["+text+"]"), 0
	}
	for n := range len(starts) - 1 {
		frame := lines[starts[n]:starts[n+1]]
		now := outlineOf(frame)
		kept := now.changes(known, func(line string) bool { return !polls && reportsTrouble(line) })
		switch known = now; {
		case len(kept) == 0:
			unchanged++
		case n == 0:
			note("update 1, where it differs from the last:")
		default:
			note("update " + strconv.Itoa(n+1) + ", changed lines only:")
		}
		shorter = append(shorter, kept...)
		hidden += len(frame) - len(kept)
		hiddenBytes, allBytes = hiddenBytes+sizeOf(frame)-sizeOf(kept), allBytes+sizeOf(frame)
	}
	mostlyRepeats := hiddenBytes*4 >= allBytes*3 || polls && hiddenBytes*3 >= allBytes
	if !mostlyRepeats || hiddenBytes < 2*minFolded {
		return foldRepeats(lines)
	}
	note("the last update, whole:")
	return append(shorter, last...), hidden
}

func sizeOf(lines []string) (size int) {
	for _, line := range lines {
		size += len(line) + 1
	}
	return size
}

// frameStarts finds the first line that recurs, its numbers aside, with other lines in between.
func frameStarts(lines []string) []int {
	const minHeading, maxCandidates = 8, 4
	candidates := 0
	for at, heading := range lines[:min(len(lines), maxHeadingSearch)] {
		if len(heading) < minHeading || sdk.Indent(heading) > 0 {
			continue
		}
		var starts []int
		for i := at; i < len(lines); i++ {
			if sameButForNumbers(lines[i], heading) && (len(starts) == 0 || i > starts[len(starts)-1]+1) {
				starts = append(starts, i)
			}
		}
		if len(starts) >= minFrames && len(starts)*3 <= len(lines)-at {
			return starts
		}
		if candidates++; candidates == maxCandidates && len(lines) > 10_000 {
			break
		}
	}
	return nil
}

func sameButForNumbers(a, b string) bool {
	for a != "" && b != "" {
		if isDigit(a[0]) && isDigit(b[0]) {
			a, b = a[digits(a):], b[digits(b):]
		} else if a[0] == b[0] {
			a, b = a[1:], b[1:]
		} else {
			return false
		}
	}
	return a == b
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func digits(text string) (n int) {
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// An outline is a frame's lines, each with the line that it is indented under.
type outline struct {
	entries []entry
	has     map[entry]bool
}

type entry struct{ parent, line string }

func outlineOf(frame []string) outline {
	o := outline{has: make(map[entry]bool, len(frame))}
	parent := ""
	for i, line := range frame {
		next := entry{parent, line}
		if sdk.Indent(line) == 0 && i > 0 { // the first line may only tell the time
			next.parent, parent = "", line
		}
		o.entries, o.has[next] = append(o.entries, next), true
	}
	return o
}

// changes lists the lines that the earlier frame lacks, each under its parent.
func (o outline) changes(earlier outline, stays func(line string) bool) (lines []string) {
	parent := ""
	for _, e := range o.entries {
		if sdk.Blank(e.line) || earlier.has[e] && !stays(e.line) {
			continue
		}
		if e.parent == "" {
			parent = e.line
		} else if e.parent != parent {
			lines, parent = append(lines, e.parent), e.parent
		}
		lines = append(lines, e.line)
	}
	return lines
}

// foldRepeats gives a line or block that is repeated directly below itself once, with the count.
func foldRepeats(lines []string) (shorter []string, hidden int) {
	shorter = make([]string, 0, len(lines))
	for len(lines) > 0 {
		period, times := repetition(lines)
		shorter = append(shorter, lines[:period]...)
		if times > 1 {
			what := "the line above"
			if period > 1 {
				what = "the " + strconv.Itoa(period) + " lines above"
			}
			shorter, hidden = append(shorter, "["+what+", "+sdk.Count(times-1, "more time")+"]"), hidden+period*(times-1)
		}
		lines = lines[period*times:]
	}
	return shorter, hidden
}

func repetition(lines []string) (period, times int) {
	if first := lines[0]; first == "" || first[0] == '+' || first[0] == '-' || first[0] == ' ' || first[0] == '\t' {
		return 1, 1 // it may be in a diff or a value
	}
	for period = 1; period <= maxPeriod && period*minFrames <= len(lines); period++ {
		if lines[period] != lines[0] {
			continue
		}
		times = 1
		for (times+1)*period <= len(lines) && slices.Equal(lines[:period], lines[times*period:(times+1)*period]) {
			times++
		}
		if times >= minFrames && sizeOf(lines[:period])*(times-1) >= minFolded {
			return period, times
		}
	}
	return 1, 1
}
