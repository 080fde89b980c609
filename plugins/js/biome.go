package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

var biome = steps(dropBlanks, biomeDiagnostics)

func biomeDiagnostics(lines []string, out report) []string {
	kept, advised := make([]string, 0, len(lines)), map[string]bool{}
	for i := 0; i < len(lines); i++ {
		if !strings.HasSuffix(lines[i], "━━━") {
			kept = append(kept, lines[i])
			continue
		}
		heading, end := sdk.Squeeze(strings.TrimRight(lines[i], "━")), blockEnd(lines, i)
		kept = append(kept, heading)
		kept = append(kept, biomeBody(heading, lines[i+1:end], advised, out)...)
		i = end - 1
	}
	return kept
}

// biomeBody gives a diagnostic's message and its advice. General advice is
// given once for each rule; a remark on another line gets that line's number.
func biomeBody(heading string, body []string, advised map[string]bool, out report) []string {
	var kept []string
	var ownLine, rule string
	sdk.Scan(heading, "%s:%d:%d %s", nil, &ownLine, nil, &rule)
	placed := false // the last message has had its first marked row
	for i, line := range body {
		gutter, isRow := biomeGutter(line)
		placed = placed && isRow
		switch {
		case isRow && len(kept) > 0:
			out.Hide(1, "source excerpts and fixes")
			number, marked := strings.CutPrefix(gutter, "> ")
			if marked && !placed && unindent(number) != ownLine {
				kept[len(kept)-1] += " (line " + unindent(number) + ")"
			}
			placed = placed || marked
		case i > 0 && sdk.HasPrefix(line, "  i ", "  ℹ ") && (i+1 == len(body) || sdk.Indent(body[i+1]) == 2) && rule != "":
			if !advised[rule+line] {
				kept = append(kept, line)
			}
			advised[rule+line] = true
		default:
			kept = append(kept, line)
		}
	}
	return kept
}

func biomeGutter(line string) (gutter string, ok bool) {
	if sdk.Indent(line) > 2 && unindent(line) == "..." || sdk.Scan(line, "  %d more lines truncated") {
		return "", true
	}
	gutter, _, ok = strings.Cut(line, " │")
	return strings.TrimSpace(gutter), ok && sdk.Only(gutter, " >·0123456789")
}
