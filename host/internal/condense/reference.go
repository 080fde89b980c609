package condense

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/host/internal/config"
)

const (
	referenceStart = "[wtk: "
	referenceWords = " as last shown by `"
	// The longest quotes, in characters, of a command and of a line.
	maxQuotedCommand, maxQuotedLine = 60, 48
)

// A reference is the line that stands for lines which the model already has.
type reference struct {
	count                int
	command, first, last string // as quoted
}

func referenceTo(command string, lines []string) reference {
	return reference{len(lines), quote(command, maxQuotedCommand), quote(lines[0], maxQuotedLine), quote(lines[len(lines)-1], maxQuotedLine)}
}

// quote makes text fit between backticks on one line.
func quote(text string, limit int) string {
	words := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*limit)]), " "))
	if len(words) > limit {
		words = append(words[:limit-1], '…')
	}
	return strings.ReplaceAll(string(words), "`", "'")
}

// line writes the reference. numbers may be "".
func (r reference) line(numbers, recallID string) string {
	if numbers != "" {
		numbers = " (" + numbers + ")"
	}
	return fmt.Sprintf("%s%d lines%s%s%s`, from `%s` to `%s`; %s recall %s]",
		referenceStart, r.count, numbers, referenceWords, r.command, r.first, r.last, config.ProgramName(), recallID)
}

func parseReference(line string) (r reference, ok bool) {
	rest, ok := strings.CutPrefix(line, referenceStart)
	if !ok || !strings.Contains(rest, referenceWords) {
		return r, false
	}
	count, _, _ := strings.Cut(rest, " ")
	quoted := strings.Split(rest, "`")
	if r.count, _ = strconv.Atoi(count); r.count < 1 || len(quoted) != 7 {
		return r, false
	}
	r.command, r.first, r.last = quoted[1], quoted[3], quoted[5]
	return r, true
}

// HasReference reports whether a condensed text refers to an earlier result.
func HasReference(text string) bool {
	return strings.Contains(text, referenceWords) && strings.Contains(text, referenceStart)
}

// resolve returns the lines that a reader would take r for, in the newest result that fits, or nil.
func (r reference) resolve(context []earlierLines) []string {
	for i := len(context) - 1; i >= 0; i-- {
		if context[i].command != r.command {
			continue
		}
		for lines := context[i].lines; len(lines) >= r.count; lines = lines[1:] {
			if quote(lines[0], maxQuotedLine) == r.first && quote(lines[r.count-1], maxQuotedLine) == r.last {
				return lines[:r.count]
			}
		}
	}
	return nil
}

// expand returns lines with each reference replaced by what it stands for, and those lines alone.
func expand(lines []string, context []earlierLines) (whole []string, referred [][]string) {
	for _, line := range lines {
		if r, ok := parseReference(line); ok {
			if found := r.resolve(context); found != nil {
				whole, referred = append(whole, found...), append(referred, found)
				continue
			}
		}
		whole = append(whole, line)
	}
	return whole, referred
}
