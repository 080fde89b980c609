package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

var eslint = steps(eslintProblems, dropBlanks, hideLibraryFrames)

// eslintProblems unpads the default format, and lists together the places in a file that have the same problem.
func eslintProblems(lines []string, _ report) []string {
	kept := make([]string, 0, len(lines))
	var problems []string
	places := map[string][]string{}
	flush := func() {
		for _, problem := range problems {
			kept = append(kept, strings.Join(places[problem], ", ")+" "+problem)
			delete(places, problem)
		}
		problems = problems[:0]
	}
	for i, line := range lines {
		place, problem, ok := parseESLint(line)
		if !ok {
			flush()
			kept = append(kept, line)
			continue
		}
		if i+1 < len(lines) && lines[i+1] != "" && !sdk.Scan(lines[i+1], " %_%d:%d %s") {
			flush() // the message goes on in the next line, so it must come last
		}
		if places[problem] == nil {
			problems = append(problems, problem)
		}
		places[problem] = append(places[problem], place)
	}
	flush()
	return kept
}

func parseESLint(line string) (place, problem string, ok bool) {
	var row, column, severity, message string
	if !sdk.Scan(line, " %_%d:%d %_%w  %_%s", &row, &column, &severity, &message) || severity != "error" && severity != "warning" {
		return "", "", false
	}
	message = strings.TrimRight(message, " ")
	if gap := strings.LastIndex(message, "  "); gap >= 0 && !strings.Contains(message[gap+2:], " ") {
		message = strings.TrimRight(message[:gap], " ") + message[gap+1:]
	}
	return row + ":" + column, severity + " " + message, true
}
