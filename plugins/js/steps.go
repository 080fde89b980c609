package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// The kinds of hidden line that several tools share.
const (
	passingTests = "passing tests"
	timings      = "timings"
	excerpts     = "source excerpts"
)

// A report is where a step counts what it hides.
type report struct {
	*sdk.Output
	partial bool // the lines may start or end inside a failure
}

// A step gives the lines that are left after one kind of cut. It may reuse the slice.
type step func(lines []string, out report) []string

// steps makes a filter that applies each step in turn.
func steps(all ...step) sdk.Filter {
	return func(in sdk.Input, out *sdk.Output) {
		lines := in.Lines()
		for _, next := range all {
			lines = next(lines, report{out, in.Partial})
		}
		out.Lines(lines)
	}
}

// drop silently removes the lines that fit one of the sdk.Scan patterns, whatever their indent.
func drop(patterns ...string) step {
	return func(lines []string, _ report) []string {
		return slices.DeleteFunc(lines, func(line string) bool { return fits(line, patterns...) })
	}
}

// hide is drop for lines that must be counted.
func hide(kind string, patterns ...string) step {
	return func(lines []string, out report) []string {
		kept := drop(patterns...)(lines, out)
		out.Hide(len(lines)-len(kept), kind)
		return kept
	}
}

// dropIfAlone removes a banner that occurs once. Several of them tell the packages of a workspace apart.
func dropIfAlone(pattern string) step {
	return func(lines []string, _ report) []string {
		isBanner := func(line string) bool { return fits(line, pattern) }
		at := slices.IndexFunc(lines, isBanner)
		if at < 0 || slices.ContainsFunc(lines[at+1:], isBanner) {
			return lines
		}
		return slices.Delete(lines, at, at+1)
	}
}

// hideEmptySections hides each heading of passing tests that has nothing left under it.
func hideEmptySections(isHeading, endsSection func(line string) bool) step {
	return func(lines []string, out report) []string {
		kept := lines[:0]
		for i, line := range lines {
			if isHeading(line) && i+1 < len(lines) && (isHeading(lines[i+1]) || endsSection(lines[i+1])) {
				out.Hide(1, passingTests)
			} else {
				kept = append(kept, line)
			}
		}
		return kept
	}
}

func fits(line string, patterns ...string) bool {
	text := unindent(line)
	if text == "" {
		return false
	}
	for _, pattern := range patterns {
		if (pattern[0] == text[0] || pattern[0] == '%') && sdk.Scan(strings.TrimSpace(text), pattern) {
			return true
		}
	}
	return false
}

// unindent gives line without its indent.
func unindent(line string) string { return line[sdk.Indent(line):] }

// cutTiming removes a last word such as "9ms", "(1.2s)" or "[0.03ms]".
func cutTiming(line string) (rest string, found bool) {
	space := strings.LastIndexByte(line, ' ')
	word := strings.Trim(line[space+1:], "()[]")
	if space > 0 && (sdk.Scan(word, "%fms") || sdk.Scan(word, "%fs") || sdk.Scan(word, "%fµs")) {
		return line[:space], true
	}
	return line, false
}

// blockEnd gives the index after lines[start] and the lines indented under it.
func blockEnd(lines []string, start int) int {
	end, depth := start+1, sdk.Indent(lines[start])
	for end < len(lines) && sdk.Indent(lines[end]) > depth {
		end++
	}
	return end
}
