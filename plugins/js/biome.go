package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

var biome = steps(dropBlanks("%s ━%s", "Checked %d file%s", "× Some %s"), biomeDiagnostics)

func biomeDiagnostics(lines pass) {
	advised := map[string]bool{}
	for i := 0; i < len(lines.Text); i++ {
		if sdk.HasSuffix(lines.Text[i], "━━━") {
			heading, end := sdk.Squeeze(strings.TrimRight(lines.Text[i], "━")), blockEnd(lines.Text, i)
			lines.At(i).Rewrite(heading)
			foldBiomeBody(heading, lines.Slice(i+1, end), advised)
			i = end - 1
		}
	}
}

// foldBiomeBody leaves a diagnostic's message and its advice. General advice is
// given once for each rule; a remark on another line gets that line's number.
func foldBiomeBody(heading string, body sdk.Span, advised map[string]bool) {
	var ownLine, rule string
	sdk.Scan(heading, "%s:%d:%d %s", nil, &ownLine, nil, &rule)
	message, placed := -1, false // the last line that stays, and whether it has had its first marked row
	for i, line := range body.Text {
		gutter, isRow := biomeGutter(line)
		placed = placed && isRow
		isAdvice := i > 0 && rule != "" && sdk.HasPrefix(line, "  i ", "  ℹ ") && sdk.Indent(body.Peek(i+1)) <= 2
		switch {
		case isRow && message >= 0:
			body.At(i).Hide("source excerpts and fixes")
			number, marked := strings.CutPrefix(gutter, "> ")
			if marked && !placed && unindent(number) != ownLine {
				body.At(message).Rewrite(body.Text[message] + " (line " + unindent(number) + ")")
			}
			placed = placed || marked
		case isAdvice && advised[rule+line]:
			body.At(i).Merge()
		default:
			if message = i; isAdvice {
				advised[rule+line] = true
			}
		}
	}
}

func biomeGutter(line string) (gutter string, ok bool) {
	if sdk.Indent(line) > 2 && unindent(line) == "..." || sdk.Scan(line, "  %d more lines truncated") {
		return "", true
	}
	gutter, _, ok = strings.Cut(line, " │")
	return strings.TrimSpace(gutter), ok && sdk.Only(gutter, " >·0123456789")
}
