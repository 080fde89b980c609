package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

// minDownloads is the number of download lines that outweighs a marker.
const minDownloads = 3

func goBuild(doc *sdk.Doc) { diag.Group(doc.Lines(), readBuildLine) }

// readBuildLine reads what the go command, the compiler and vet print.
func readBuildLine(lines sdk.Span, i int, list *diag.List) (size int) {
	line := lines.Text[i]
	if n := countDownloads(lines.Text[i:]); n >= minDownloads {
		lines.Slice(i, i+n).Hide("module downloads")
		return n
	}
	if d, ok := parseDiagnostic(line); ok {
		list.Add(lines.At(i), d)
	} else if list.Len() > 0 && sdk.HasPrefix(line, "\t") { // the message goes on
		list.Detail(lines.At(i), line)
	} else if isPackageBanner(lines.Text[i:]) {
		lines.At(i).Drop()
	} else {
		return 0
	}
	return 1
}

func countDownloads(lines []string) int {
	n := 0
	for n < len(lines) && sdk.HasPrefix(lines[n], "go: downloading ") && strings.Count(lines[n], " ") == 3 {
		n++
	}
	return n
}

// parseDiagnostic takes no indented line, since that is a test's log.
func parseDiagnostic(line string) (diag.Diagnostic, bool) {
	if sdk.Indent(line) > 0 || !sdk.Contains(line, ".go:") {
		return diag.Diagnostic{}, false
	}
	d, ok := diag.Parse(line)
	return d, ok && sdk.HasSuffix(d.File, ".go")
}

// isPackageBanner accepts "# PACKAGE" above a message whose path tells the package anyway.
func isPackageBanner(lines []string) bool {
	if !sdk.HasPrefix(lines[0], "# ") {
		return false
	}
	const mostBanners = 2 // vet adds "# [PACKAGE]"
	for i, line := range lines[:min(len(lines), mostBanners+1)] {
		if !sdk.Scan(line, "# %w") && !sdk.Scan(line, "# %w [%w]") {
			d, ok := parseDiagnostic(strings.TrimPrefix(line, "vet: "))
			return i > 0 && ok && sdk.Contains(d.Position, ":")
		}
	}
	return false
}
