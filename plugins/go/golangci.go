package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

// minExcerpts is the number of source excerpts that outweighs a marker.
const minExcerpts = 3

func golangciLint(in sdk.Input, out *sdk.Output) {
	lines, excerpts := in.Lines(), 0
	for i := range lines {
		if hasExcerpt(lines[i:]) {
			excerpts++
		}
	}
	w := diag.NewWriter(out)
	defer w.Flush()
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		d, isFinding := parseDiagnostic(line)
		switch {
		case isFinding && excerpts >= minExcerpts && hasExcerpt(lines[i:]):
			w.Add(d)
			out.Hide(2, "source excerpts")
			i += 2
		case isFinding:
			w.Add(d)
		case sdk.Scan(line, "%d issues:"):
			var counts []string
			for ; i+1 < len(lines) && sdk.Scan(lines[i+1], "* %w: %d"); i++ {
				counts = append(counts, " "+strings.Replace(lines[i+1][2:], ":", "", 1))
			}
			w.Line(line + strings.Join(counts, ","))
		default:
			w.Line(line)
		}
	}
}

// hasExcerpt reports whether lines start with a finding, its source line and a caret.
func hasExcerpt(lines []string) bool {
	if len(lines) < 3 || strings.TrimSpace(lines[2]) != "^" || !strings.HasSuffix(lines[0], ")") {
		return false
	}
	_, first := parseDiagnostic(lines[0])
	_, second := parseDiagnostic(lines[1])
	// The caret's line copies the tabs of the source line, which tells it from a stray one.
	margin := lines[2][:len(lines[2])-len(strings.TrimLeft(lines[2], "\t"))]
	return first && !second && strings.HasPrefix(lines[1], margin)
}
