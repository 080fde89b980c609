package meter

import (
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// minRun is the number of lines from which rising percentages are taken for a meter.
const minRun = 5

// HideRuns hides all but the last frame of each meter that was printed a frame
// to a line, as in a CI log. Its label is constant, and it rises to 100% or draws a bar.
func HideRuns(lines sdk.Span) {
	for start := 0; start < len(lines.Text); start++ {
		label, first, ok := readFrame(lines.Text[start])
		if !ok {
			continue
		}
		last, reached := start, first
		for {
			nextLabel, percent, ok := readFrame(lines.Peek(last + 1))
			if !ok || nextLabel != label || percent < reached || !superseded(lines.Text[last], lines.Text[last+1]) {
				break
			}
			last, reached = last+1, percent
		}
		if last-start+1 >= minRun && reached > first && (reached == 100 || hasBar(lines.Text[last])) {
			lines.Slice(start, last).Hide("progress")
		}
		start = last
	}
}

// readFrame returns the first percentage in line, and the text before it without any bar.
func readFrame(line string) (label string, percent int, ok bool) {
	end := strings.IndexByte(line, '%')
	if end < 0 || strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") {
		return "", 0, false
	}
	label = strings.TrimRight(line[:end], "0123456789.")
	whole, _, _ := strings.Cut(line[len(label):end], ".")
	number, err := strconv.Atoi(whole)
	return strings.TrimRightFunc(label, isDrawing), number, err == nil
}
