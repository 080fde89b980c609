package main

import "strings"

var prettier = steps(drop("Checking formatting..."), hide("unchanged files", "%s %dms (unchanged)"), groupWarnedFiles)

// groupWarnedFiles writes "[warn]" once above a run of paths.
func groupWarnedFiles(lines []string, _ report) []string {
	const label, worthGrouping = "[warn] ", 3
	kept := make([]string, 0, len(lines)+1)
	for len(lines) > 0 {
		n := 0
		for n < len(lines) && strings.HasPrefix(lines[n], label) && !strings.Contains(lines[n][len(label):], " ") {
			n++
		}
		if n < worthGrouping {
			n = max(n, 1)
			kept = append(kept, lines[:n]...)
		} else {
			kept = append(kept, "[warn]")
			for _, line := range lines[:n] {
				kept = append(kept, line[len(label)-1:])
			}
		}
		lines = lines[n:]
	}
	return kept
}
