package patch

import (
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

type hunk struct{ size, added, removed int } // in lines; size includes the @@ line

// HunkLength returns how many lines the hunk that starts lines has, or 0 if none does.
func HunkLength(lines []string) int { return readHunk(lines).size }

// readHunk measures the hunk that starts lines. It ends when the counts in its
// header are used up, or before a line that cannot be part of it.
func readHunk(lines []string) hunk {
	var oldRange, newRange string
	if len(lines) == 0 || !sdk.Scan(lines[0], "@@ -%w +%w @@%s", &oldRange, &newRange) {
		return hunk{}
	}
	h, before, after := hunk{size: 1}, rangeLength(oldRange), rangeLength(newRange)
	for _, line := range lines[1:] {
		switch {
		case (line == "" || line[0] == ' ') && before > 0 && after > 0:
			before, after = before-1, after-1
		case strings.HasPrefix(line, "-") && before > 0:
			before, h.removed = before-1, h.removed+1
		case strings.HasPrefix(line, "+") && after > 0:
			after, h.added = after-1, h.added+1
		case !strings.HasPrefix(line, `\ `): // "\ No newline at end of file"
			return h
		}
		h.size++
	}
	return h
}

func rangeLength(lineRange string) int {
	_, length, given := strings.Cut(lineRange, ",")
	if !given {
		return 1
	}
	n, _ := strconv.Atoi(length)
	return n
}
