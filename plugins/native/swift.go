package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// swift condenses the Swift package manager's builds and test runs.
func swift(doc *sdk.Doc) {
	lines := doc.Lines()
	for i, line := range lines.Text {
		if i < len(lines.Text)-1 && isSwiftStep(line) { // the last line says how far the build came
			lines.At(i).Hide(buildSteps)
		}
	}
	foldSwiftRun(lines)
}

func foldSwiftRun(lines sdk.Span) {
	foldXCTest(lines)
	foldSwiftTesting(lines)
	foldDiagnostics(lines.Remaining())
}

func isSwiftStep(line string) bool {
	var step string
	if sdk.Scan(line, "[%d/%d] %s", nil, nil, &step) {
		return sdk.HasPrefix(step, "Compiling ", "Emitting module ", "Write ", "Linking ", "Applying ", "Wrapping AST ",
			"Planning build", "Copying ", "Merging module ")
	}
	verb, rest, _ := strings.Cut(line, " ")
	switch verb {
	case "Building":
		return rest == "for debugging..." || rest == "for production..."
	case "Fetching", "Fetched", "Computing", "Computed", "Creating", "Updating", "Updated":
		rest = strings.TrimPrefix(strings.TrimPrefix(rest, "version for "), "working copy for ")
		return sdk.HasPrefix(rest, "https://", "git@") && !sdk.Contains(rest, "fail", "error")
	}
	return false
}
