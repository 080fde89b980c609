package main

import (
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

func shellcheck(in sdk.Input, out *sdk.Output) {
	w := diag.NewWriter(out)
	defer w.Flush()
	lines := in.Lines()
	shown := map[string]bool{}
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		var file, number string
		switch {
		case sdk.Blank(line), shown[linkedCode(line)]:
		case line == "For more information:" && i+1 < len(lines) && shown[linkedCode(lines[i+1])]:
		case i+2 < len(lines) && sdk.Scan(line, "In %s line %d:", &file, &number) && finding(lines[i+2]) != "":
			out.Hide(1, sourceLines)
			for i++; i+1 < len(lines) && finding(lines[i+1]) != ""; i++ {
				column := strconv.Itoa(sdk.Indent(lines[i+1]) + 1)
				message := finding(lines[i+1])
				code, _, _ := strings.Cut(message, " ")
				shown[strings.TrimSuffix(code, ":")] = true
				w.Add(diag.Diagnostic{File: file, Position: number + ":" + column, Message: message})
			}
		// A fix has no mark of its own, so only one of a single line is known to be nothing else.
		case strings.TrimSpace(line) == "Did you mean:" && i+2 < len(lines) && lines[i+2] == "":
			out.Hide(2, "fixes")
			i++
		default:
			w.Line(line)
		}
	}
}

// finding gives the text after the arrow of "  ^--^ SC2086 (info): ...", or "".
func finding(line string) string {
	arrow, text, _ := strings.Cut(line[sdk.Indent(line):], " ")
	if !strings.HasPrefix(arrow, "^") || !sdk.Only(arrow, "^-") || !strings.HasPrefix(text, "SC") {
		return ""
	}
	return text
}

// linkedCode gives the code that a link to the wiki explains, or "".
func linkedCode(line string) (code string) {
	sdk.Scan(line, "  https://www.shellcheck.net/wiki/%w -- %s", &code)
	return code
}
