package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

func javac(in sdk.Input, out *sdk.Output) {
	writeByFile(hideExcerpts(in.Lines(), out), out)
}

func isJavacMessage(line string) bool { return strings.Contains(line, ".java:") }

func isJavacDetail(text string) bool {
	return sdk.HasPrefix(text, "symbol:", "location:", "required:", "found:", "reason:")
}

// hideExcerpts hides the source line and the caret under each of javac's messages.
func hideExcerpts(lines []string, out *sdk.Output) []string {
	kept := make([]string, 0, len(lines))
	for i := 0; i < len(lines); i++ {
		kept = append(kept, lines[i])
		if i+2 < len(lines) && strings.TrimSpace(lines[i+2]) == "^" && isJavacMessage(lines[i]) && !isJavacMessage(lines[i+1]) {
			out.Hide(2, "source excerpts")
			i += 2
		}
	}
	return kept
}

// withoutRepeats drops each of javac's messages that a build tool quotes again,
// with the same details, when it sums up. text strips the tool's prefix from a line.
func withoutRepeats(lines []string, text func(line string) string) []string {
	kept := make([]string, 0, len(lines))
	seen := map[string]bool{}
	for len(lines) > 0 {
		size := 1
		if first := text(lines[0]); sdk.Contains(first, ".java:[", ": error: ", ": warning: ") && isJavacMessage(first) {
			message := []string{first}
			for ; size < len(lines) && isJavacDetail(text(lines[size])); size++ {
				message = append(message, text(lines[size]))
			}
			key := strings.Join(message, "\n")
			if seen[key] {
				lines = lines[size:]
				continue
			}
			seen[key] = true
		}
		kept, lines = append(kept, lines[:size]...), lines[size:]
	}
	return kept
}

func writeByFile(lines []string, out *sdk.Output) {
	writer := diag.NewWriter(out)
	for _, line := range lines {
		if d, ok := diag.Parse(line); ok && isJavacMessage(line) {
			writer.Add(d)
		} else if sdk.Indent(line) > 0 && !isJavacMessage(line) {
			writer.Detail(line)
		} else {
			writer.Line(line)
		}
	}
	writer.Flush()
}
