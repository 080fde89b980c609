package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// shortRefUpdate unpads a row of the table of refs, and names a fetched branch once.
func shortRefUpdate(line string) (string, bool) {
	if len(line) < 4 || line[0] != ' ' || line[2] != ' ' || !strings.Contains(" +-*!=t", line[1:2]) {
		return "", false
	}
	refs, to, isUpdate := strings.Cut(line[3:], " -> ")
	refs = strings.TrimRight(refs, " ")
	end := strings.LastIndexByte(refs, ' ')
	if !isUpdate || end <= 0 {
		return "", false
	}
	summary, from := strings.TrimRight(refs[:end], " "), refs[end+1:]
	if !sdk.Scan(summary, "[%s]") && !sdk.Scan(summary, "%x..%w") {
		return "", false
	}
	to, reason, _ := strings.Cut(to, " ")
	if reason != "" {
		reason = " " + strings.TrimSpace(reason)
	}
	if tracked, isRemote := strings.CutPrefix(to, "origin/"); tracked != from || !isRemote && summary != "[new tag]" {
		to = from + " -> " + to
	}
	return strings.TrimLeft(line[1:3], " ") + summary + " " + to + reason, true
}

// joinNewRefs gives one line to the branches, or the tags, that a fetch found in a row.
// It returns their number. The rows must already be short.
func joinNewRefs(lines sdk.Span) int {
	var label string
	var names []string
	for _, line := range lines.Text {
		var kind, name string
		if !sdk.Scan(line, "* [new %w] %w", &kind, &name) || label != "" && kind != label {
			break
		}
		label, names = kind, append(names, name)
	}
	if len(names) > 1 {
		lines.Slice(0, len(names)).Rewrite("* [new " + label + "] " + strings.Join(names, " "))
	}
	return len(names)
}
