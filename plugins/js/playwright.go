package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

var playwright = steps(dropBlanks, playwrightResults, hideCodeFrames, hideLibraryFrames, drop("[%d/%d] %s › %s"))

func playwrightResults(lines []string, out report) []string {
	reported := map[string]bool{}
	for i, line := range lines {
		var title string
		if strings.HasSuffix(line, "─") && sdk.Contains(line, " › ", "Retry #", "attachment #") {
			lines[i] = strings.TrimRight(line, "─ ")
		}
		if sdk.Scan(lines[i], "  %d) %s", nil, &title) {
			reported[strings.TrimSpace(title)] = true
		}
	}
	roles := make([]role, len(lines))
	for i, line := range lines {
		var mark, title string
		if !strings.Contains(line, " › ") || !sdk.Scan(line, "  %w %_%d %s", &mark, nil, &title) {
			continue
		}
		switch title, _ = cutTiming(title); {
		case mark == "✓" || mark == "ok":
			roles[i] = passed
		case mark == "-":
			roles[i] = skipped
		case reported[title]:
			roles[i] = repeated
		}
	}
	return foldResults(lines, roles, out)
}
