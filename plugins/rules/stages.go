package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/internal/rulesfile"
	"github.com/wtk-project/wtk/sdk"
)

// A line is on its way through the stages.
type line struct {
	text  string
	whole bool // it is a line of the input, and has lost nothing but colour
}

type result struct {
	text   string
	hidden int // the lines of the input that are not whole in text
}

// apply runs the eight stages of a filter that has been checked. A message
// stands in for the output only if the run is known to have succeeded.
func apply(f rulesfile.Filter, text string, succeeded bool) result {
	if f.StripANSI {
		text = sdk.StripANSI(text)
	}
	input := sdk.Lines(text)
	lines := make([]line, len(input))
	for i, text := range input {
		lines[i] = line{text, true}
	}
	replace(lines, f.Replace)
	if message, ok := verdict(lines, f.MatchOutput); ok && succeeded {
		return result{ended(message), len(input)}
	}
	lines = selectLines(lines, f.Strip, f.Keep)
	if f.TruncateAt != nil {
		truncate(lines, *f.TruncateAt)
	}
	if f.HeadLines != nil || f.TailLines != nil {
		lines = cut(lines, f.HeadLines, f.TailLines, "omitted")
	}
	if f.MaxLines != nil {
		lines = cut(lines, f.MaxLines, nil, "truncated")
	}
	r := result{join(lines), len(input)}
	if f.OnEmpty != nil && succeeded && sdk.Blank(r.text) {
		return result{ended(*f.OnEmpty), len(input)}
	}
	for _, line := range lines {
		if line.whole {
			r.hidden--
		}
	}
	return r
}

func ended(message string) string { return strings.TrimSuffix(message, "\n") + "\n" }

func join(lines []line) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.text)
		text.WriteByte('\n')
	}
	return text.String()
}

func replace(lines []line, rules []rulesfile.Replacement) {
	for _, rule := range rules {
		pattern := regexp.MustCompile(rule.Pattern)
		for i := range lines {
			if text := pattern.ReplaceAllString(lines[i].text, rule.Replacement); text != lines[i].text {
				lines[i] = line{text: text}
			}
		}
	}
}

func verdict(lines []line, rules []rulesfile.Verdict) (message string, ok bool) {
	if len(rules) == 0 {
		return "", false
	}
	text := strings.TrimSuffix(join(lines), "\n")
	for _, rule := range rules {
		if regexp.MustCompile(rule.Pattern).MatchString(text) && (rule.Unless == "" || !regexp.MustCompile(rule.Unless).MatchString(text)) {
			return rule.Message, true
		}
	}
	return "", false
}

func selectLines(lines []line, strip, keep []string) []line {
	var patterns []*regexp.Regexp
	for _, pattern := range slices.Concat(strip, keep) {
		patterns = append(patterns, regexp.MustCompile(pattern))
	}
	return slices.DeleteFunc(lines, func(l line) bool {
		matched := slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(l.text) })
		return matched != (len(keep) > 0)
	})
}

// truncate shortens lines to limit characters, the three dots included.
func truncate(lines []line, limit int) {
	const dots = "..."
	for i := range lines {
		characters, end := 0, 0
		for at := range lines[i].text {
			if characters == limit-len(dots) {
				end = at
			}
			if characters++; characters > limit {
				lines[i] = line{text: lines[i].text[:end] + dots}
				break
			}
		}
	}
}

// cut keeps the first and the last lines, and marks the gap.
func cut(lines []line, head, tail *int, verb string) []line {
	from, to := 0, len(lines)
	if head != nil {
		from = *head
	}
	if tail != nil {
		to -= *tail
	}
	if from >= to {
		return lines
	}
	return slices.Replace(lines, from, to, line{text: "... (" + strconv.Itoa(to-from) + " lines " + verb + ")"})
}
