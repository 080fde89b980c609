package condense

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/wtk-project/wtk/host/internal/config"
)

const (
	referenceStart = "[wtk: "
	referenceWords = " as last shown by `"
	// The longest quotes, in characters, of a command and of a line.
	maxQuotedCommand, maxQuotedLine = 64, 40
)

// numberedGutter is a reference's gutter for lines that came with their numbers.
const numberedGutter = "numbered"

// A reference is the line that stands for lines which the model already has.
type reference struct {
	count   int
	gutter  string // what stood before each line here: a diff's mark, numberedGutter or nothing
	numbers string // such as "40-130", where they are known

	command, first, last string // as quoted
}

// quote makes text fit between backticks on one line.
func quote(text string, limit int) string {
	words := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*limit)]), " "))
	if len(words) > limit {
		words = append(words[:limit-1], '…')
	}
	return strings.ReplaceAll(string(words), "`", "'")
}

func (r reference) line(recallID string) string {
	what := strings.TrimSpace(strconv.Itoa(r.count)+" "+cmp.Or(diffMarks[r.gutter], r.gutter)) + " lines"
	if r.numbers != "" {
		what += " (" + r.numbers + ")"
	}
	return fmt.Sprintf("%s%s%s%s`, from `%s` to `%s`; %s recall %s]",
		referenceStart, what, referenceWords, r.command, r.first, r.last, config.ProgramName(), recallID)
}

func parseReference(line string) (r reference, ok bool) {
	rest, ok := strings.CutPrefix(line, referenceStart)
	what, _, refers := strings.Cut(rest, referenceWords)
	quoted, words := strings.Split(rest, "`"), strings.Fields(what)
	if !ok || !refers || len(quoted) != 7 || len(words) < 2 {
		return r, false
	}
	r.count, _ = strconv.Atoi(words[0])
	r.command, r.first, r.last = quoted[1], quoted[3], quoted[5]
	_, r.numbers, _ = strings.Cut(strings.TrimSuffix(what, ")"), "(")
	for gutter, name := range diffMarks {
		if words[1] == name {
			r.gutter = gutter
		}
	}
	if words[1] == numberedGutter {
		r.gutter = numberedGutter
	}
	return r, r.count > 0
}

// HasReference reports whether a condensed text refers to an earlier result.
func HasReference(text string) bool {
	return strings.Contains(text, referenceWords) && strings.Contains(text, referenceStart)
}

// resolve returns the lines that a reader would take r for, in the newest result that fits, or nil.
func (c conversation) resolve(r reference) []string {
	for _, text := range slices.Backward(c.texts) {
		if !strings.Contains(text.line, strings.TrimSuffix(r.command, "…")) {
			continue
		}
		for lines := text.lines; len(lines) >= r.count; lines = lines[1:] {
			endsFit := isQuoted(lines[0], r.first) && isQuoted(lines[r.count-1], r.last)
			if endsFit && !slices.Contains(lines[:r.count], noLine) {
				return lines[:r.count]
			}
		}
	}
	return nil
}

// isQuoted spares most lines the work of quoting them.
func isQuoted(line, quoted string) bool {
	line = strings.TrimSpace(line)
	mayFit := line != "" && quoted != "" && (line[0] == quoted[0] || line[0] == '`' || line[0] >= utf8.RuneSelf)
	return mayFit && quote(line, maxQuotedLine) == quoted
}

// expand returns lines with each reference replaced by what it stands for, and the text of each reference alone.
func (c conversation) expand(lines []string) (whole []string, referred [][]string) {
	for _, line := range lines {
		var found []string
		r, ok := parseReference(line)
		if ok {
			found = c.resolve(r)
		}
		if found == nil {
			whole = append(whole, line)
			continue
		}
		for i, text := range found {
			gutter := r.gutter
			if gutter == numberedGutter {
				number, _, _ := strings.Cut(numbersAt(r.numbers, i, i+1), "-")
				gutter = number + "\t"
			}
			whole = append(whole, gutter+text)
		}
		referred = append(referred, found)
	}
	return whole, referred
}
