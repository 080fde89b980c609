package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// helm drops greetings and padding. A chart's notes, values and manifests stay exact.
func helm(doc *sdk.Doc) {
	lines := doc.Lines()
	verbatim, inTable := false, false
	for i, line := range lines.Text {
		inTable = isHelmHeading(line) || inTable && strings.Contains(line, "\t")
		switch {
		case line == "NOTES:", line == "HOOKS:", line == "MANIFEST:", strings.HasSuffix(line, " VALUES:"):
			verbatim = true
		case sdk.Scan(line, "LAST DEPLOYED: %s") && strings.HasPrefix(lines.Peek(i-1), "NAME: "):
			verbatim = false
		case verbatim:
		case inTable:
			lines.At(i).Rewrite(withoutCellPadding(line))
		case line == "Hang tight while we grab the latest from your chart repositories...",
			line == "Deleting outdated charts", line == "TEST SUITE: None":
			lines.At(i).Drop()
		case strings.Contains(line, "Happy Helming!"):
			lines.At(i).Rewrite(strings.NewReplacer(" ⎈Happy Helming!⎈", "", " Happy Helming!", "").Replace(line),
				"Happy Helming")
		case repeatsHelmError(line, lines.Peek(i+1)):
			lines.At(i).Hide("repeated errors")
		case strings.HasPrefix(line, "==> "), strings.Contains(line, " chart(s) linted, "):
			dropIfBlank(lines, i-1)
		case strings.HasPrefix(lines.Peek(i-1), "==> ") && isUpperCaseHeading(line):
			squeezeTable(lines.From(i))
		}
	}
}

func isHelmHeading(line string) bool {
	return sdk.HasPrefix(line, "NAME", "REVISION", "URL") && strings.Contains(line, "\t") &&
		strings.ToUpper(line) == line
}

func withoutCellPadding(line string) string {
	cells := strings.Split(line, "\t")
	for i, cell := range cells {
		cells[i] = strings.TrimRight(cell, " ")
	}
	return strings.Join(cells, "\t")
}

// repeatsHelmError reports whether line is Helm 4's log of the error that next gives in full.
func repeatsHelmError(line, next string) bool {
	var message string
	return sdk.Scan(line, `level=WARN msg="%w failed" name=%w error="%s"`, nil, nil, &message) &&
		strings.HasPrefix(next, "Error: ") && strings.HasSuffix(next, strings.ReplaceAll(message, `\"`, `"`))
}
