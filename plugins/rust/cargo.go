package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

const buildSteps = "build steps"

func cargo(in sdk.Input, out *sdk.Output) { writeBuild(in.Lines(), out) }

// writeBuild condenses what cargo and rustc print, and keeps all other lines.
func writeBuild(lines []string, out *sdk.Output) {
	w := diag.NewWriter(out)
	defer w.Flush()
	shown := map[string]bool{} // error codes
	for len(lines) > 0 {
		var code string
		if sdk.Scan(lines[0], "error[%w]: %s", &code) {
			shown[code] = true
		}
		if size := writeDiagnostic(lines, w, out); size > 0 {
			lines = lines[size:]
			continue
		}
		line := lines[0]
		lines = lines[1:]
		switch verb, subject := status(line); {
		case sdk.Blank(line), isExplainHint(line, shown):
		case isStep(verb, subject):
			out.Hide(1, buildSteps)
		case verb == "Finished":
			w.Line(verb + " " + subject)
		default:
			w.Line(line)
		}
	}
}

// status splits one of cargo's own lines, whose verb is aligned to end in column 12.
func status(line string) (verb, subject string) {
	const width = 12
	if len(line) <= width || line[0] != ' ' || line[width] != ' ' {
		return "", ""
	}
	return strings.TrimLeft(line[:width], " "), line[width+1:]
}

func isStep(verb, subject string) bool {
	switch verb {
	case "Compiling", "Checking", "Fresh", "Downloaded", "Documenting":
		return sdk.Scan(subject, "%w v%d.%s")
	case "Downloading":
		return subject == "crates ..."
	}
	return false
}

// isExplainHint recognises the closing hints, if they name only errors that were shown.
func isExplainHint(line string, shown map[string]bool) bool {
	var codes string
	if !sdk.Scan(line, "Some errors have detailed explanations: %s.", &codes) &&
		!sdk.Scan(line, "For more information about %w error, try `rustc --explain %w`.", nil, &codes) {
		return false
	}
	for code := range strings.SplitSeq(strings.TrimRight(codes, "."), ", ") {
		if !shown[code] {
			return false
		}
	}
	return true
}
