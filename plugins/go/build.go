package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

// minDownloads is the number of download lines that outweighs a marker.
const minDownloads = 3

func goBuild(in sdk.Input, out *sdk.Output) { writeDiagnostics(in.Lines(), out) }

// writeDiagnostics writes lines with the compiler's and vet's messages grouped by file.
func writeDiagnostics(lines []string, out *sdk.Output) {
	w := diag.NewWriter(out)
	defer w.Flush()
	inDiagnostic := false
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if n := countDownloads(lines[i:]); n >= minDownloads {
			out.Hide(n, "module downloads")
			i += n - 1
		} else if d, ok := parseDiagnostic(line); ok {
			w.Add(d)
			inDiagnostic = true
		} else if inDiagnostic && sdk.HasPrefix(line, "\thave ", "\twant ", "\t\thave ", "\t\twant ") {
			w.Detail(line)
		} else if !isPackageBanner(lines[i:]) {
			w.Line(line)
			inDiagnostic = false
		}
	}
}

func countDownloads(lines []string) int {
	n := 0
	for n < len(lines) && strings.HasPrefix(lines[n], "go: downloading ") && strings.Count(lines[n], " ") == 3 {
		n++
	}
	return n
}

// parseDiagnostic takes no indented line, since that is a test's log.
func parseDiagnostic(line string) (diag.Diagnostic, bool) {
	if sdk.Indent(line) > 0 {
		return diag.Diagnostic{}, false
	}
	d, ok := diag.Parse(line)
	return d, ok && strings.HasSuffix(d.File, ".go")
}

// isPackageBanner accepts "# PACKAGE" above a message whose path tells the package anyway.
func isPackageBanner(lines []string) bool {
	const mostBanners = 2 // vet adds "# [PACKAGE]"
	for i, line := range lines[:min(len(lines), mostBanners+1)] {
		if !sdk.Scan(line, "# %w") && !sdk.Scan(line, "# %w [%w]") {
			d, ok := parseDiagnostic(strings.TrimPrefix(line, "vet: "))
			return i > 0 && ok && strings.Contains(d.Position, ":")
		}
	}
	return false
}
