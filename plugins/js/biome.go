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
	for i, line := range body {
		gutter, isRow := biomeGutter(line)
		switch {
		case isRow && len(kept) > 0:
			out.Hide(1, "source excerpts and fixes")
			number, marked := strings.CutPrefix(gutter, "> ")
			if last := len(kept) - 1; marked && !strings.HasPrefix(unindent(body[i-1]), ">") && unindent(number) != ownLine {
				kept[last] += " (line " + unindent(number) + ")"
			}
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
	gutter, _, ok = strings.Cut(line, " │")
	return strings.TrimSpace(gutter), ok && sdk.Only(gutter, " >·0123456789")
}
