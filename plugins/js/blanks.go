package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

// dropBlanks removes blank lines, except those that are part of the values in a diff.
func dropBlanks(lines []string, _ report) []string {
	kept := lines[:0]
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if sdk.Blank(line) {
			continue
		}
		kept = append(kept, line)
		if !sdk.HasPrefix(unindent(line), "+ Received", "+ expected - actual") {
			continue
		}
		margin := line[:sdk.Indent(line)]
		start, end := diffAfter(lines, i)
		for _, row := range lines[start:end] {
			if len(row) <= len(margin) {
				row = margin + " " // so that it does not end the failure's block
			}
			kept = append(kept, row)
		}
		i = end - 1
	}
	return kept
}

// diffAfter finds the diff under the legend that Jest, Vitest and Mocha print above one.
func diffAfter(lines []string, legend int) (start, end int) {
	margin := sdk.Indent(lines[legend])
	start = legend + 1
	if start < len(lines) && lines[start] == "" {
		start++
	}
	end = start
	for i := start; i < len(lines); i++ {
		switch line := lines[i]; {
		case sdk.Blank(line):
			continue
		case sdk.Indent(line) < margin, !strings.ContainsRune("+-@ ", rune(line[margin])), startsPlace(lines[i:]):
			return start, end
		}
		end = i + 1
	}
	return start, end
}

// startsPlace reports whether lines start with the excerpt or the stack that follows a diff.
func startsPlace(lines []string) bool {
	_, isFrame := trace.First(lines)
	excerpt, _ := readCodeFrame(lines[:1])
	return isFrame || excerpt > 0
}
