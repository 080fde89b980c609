package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

const pendingHeading = "Pending: (Failures listed here are expected and do not affect your suite's status)"

const progressMarks = ".F*"

func rspec(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	examples, counted := exampleCount(lines)
	if counted {
		lines = hidePending(withoutBlanks(hideExampleTree(lines, examples, out)), out)
	} else {
		lines = withoutBlanks(lines)
	}
	lines = trace.Fold(lines, out)
	dots := !counted || marksFit(lines, examples)
	described, framed := map[string]bool{}, map[string]bool{}
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		text := line[sdk.Indent(line):]
		var name string
		switch {
		case dots && sdk.Only(line, progressMarks), text == "(compared using ==)":
		case strings.HasPrefix(text, "# "):
			line = withoutBlockLabel(line)
			framed[strings.TrimLeft(line, " #")] = true
			out.Line(line)
		case line == "Failed examples:":
			places := rerunPlaces(lines[i+1:], described)
			i += len(places)
			unseen := slices.ContainsFunc(places, func(place string) bool { return !framed[place] })
			if unseen || len(places) == 0 || i+1 < len(lines) && strings.HasPrefix(lines[i+1], "rspec ") {
				out.Line(line)
				if len(places) > 0 {
					out.Line("rspec ", strings.Join(places, " "))
				}
			}
		default:
			if sdk.Scan(line, "  %d) %s", nil, &name) {
				described[name] = true
			}
			out.Line(line)
		}
	}
}

// exampleCount reads the summary, without which nothing would tell of hidden examples.
func exampleCount(lines []string) (count string, ok bool) {
	ok = slices.ContainsFunc(lines, func(line string) bool { return sdk.Scan(line, "%d example%s, %d failure%s", &count) })
	return count, ok
}

// marksFit reports whether there are no more marks of progress than examples. If there are, an example printed some.
func marksFit(lines []string, examples string) bool {
	left, _ := strconv.Atoi(examples)
	for _, line := range lines {
		if sdk.Only(line, progressMarks) {
			left -= len(line)
		}
	}
	return left >= 0
}

// withoutBlockLabel cuts the label that every frame in a spec file has.
func withoutBlockLabel(frame string) string {
	if at := strings.LastIndex(frame, ":in "); at > 0 && strings.HasSuffix(frame, "<top (required)>'") {
		return frame[:at]
	}
	return frame
}

// rerunPlaces reads the leading rerun commands whose examples have been described.
func rerunPlaces(lines []string, described map[string]bool) []string {
	var places []string
	for _, line := range lines {
		var place, name string
		if !sdk.Scan(line, "rspec %w # %s", &place, &name) || !described[name] {
			break
		}
		places = append(places, place)
	}
	return places
}

// manyPending is where pending examples stop being news.
const manyPending = 10

// hidePending hides the pending examples that have only a reason and a place, if there are many.
func hidePending(lines []string, out *sdk.Output) []string {
	start := slices.Index(lines, pendingHeading)
	if start < 0 {
		return lines
	}
	lines[start] = "Pending:"
	kept, hidden := slices.Clone(lines[:start+1]), 0
	rest := lines[start+1:]
	for len(rest) > 0 && sdk.Indent(rest[0]) > 0 {
		size := 1
		for size < len(rest) && sdk.Indent(rest[size]) > 2 {
			size++
		}
		if size == 3 && sdk.Scan(rest[0], "  %d) %s") && sdk.Scan(rest[1], "%_# %s") && sdk.Scan(rest[2], "%_# %s:%d") {
			hidden++
		} else {
			kept = append(kept, rest[:size]...)
		}
		rest = rest[size:]
	}
	if hidden <= manyPending {
		return lines
	}
	out.Hide(len(lines)-len(kept)-len(rest), "pending examples")
	if len(kept) == start+1 && len(rest) > 0 && sdk.HasPrefix(rest[0], "Failures:", "Finished in ") {
		kept = kept[:start]
	}
	return append(kept, rest...)
}

// hideExampleTree hides the documentation format's outline, whose failures are
// described in full after it. Nothing marks a passing example, so the outline
// is trusted only if it has as many leaves as the summary has examples.
func hideExampleTree(lines []string, examples string, out *sdk.Output) []string {
	end := slices.IndexFunc(lines, func(line string) bool {
		return line == pendingHeading || line == "Failures:" || strings.HasPrefix(line, "Finished in ")
	})
	if end < 0 || strconv.Itoa(countLeaves(lines[:end])) != examples {
		return lines
	}
	kept := make([]string, 0, len(lines))
	for i, line := range lines[:end] {
		topGroup := i > 0 && lines[i-1] == "" && sdk.Indent(lines[i+1]) == 2
		if !sdk.Blank(line) && (topGroup || sdk.Indent(line) > 0) {
			out.Hide(1, "example names")
		} else {
			kept = append(kept, line)
		}
	}
	return append(kept, lines[end:]...)
}

// countLeaves counts the innermost indented lines, or gives -1 if the
// indentation is not that of an outline.
func countLeaves(lines []string) int {
	leaves, depth := 0, 0
	for _, line := range lines {
		indent := sdk.Indent(line)
		switch {
		case indent == 0 || indent == len(line):
			continue
		case indent%2 == 1 || indent > depth+2:
			return -1
		case indent <= depth || depth == 0:
			leaves++
		}
		depth = indent
	}
	return leaves
}
