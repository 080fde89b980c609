package method

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/jsonscan"
)

// documents reads text that is nothing but JSON objects and arrays, each starting
// a line: one document, JSON Lines, or an MCP result's blocks joined. It gives
// nil for any other text.
func documents(text string) []jsonscan.Value {
	var all []jsonscan.Value
	for rest := strings.TrimPrefix(text, "\ufeff"); ; {
		next := strings.TrimLeft(rest, " \t\r\n")
		if next == "" {
			return all
		}
		if !sdk.HasPrefix(next, "{", "[") || len(all) > 0 && !strings.Contains(rest[:len(rest)-len(next)], "\n") {
			return nil
		}
		document, after, err := jsonscan.ParseFirst(next)
		if err != nil {
			return nil
		}
		all, rest = append(all, document), after
	}
}

// IsJSON reports whether text is one or more JSON objects or arrays.
func IsJSON(text string) bool {
	_, err := jsonscan.Compact(text) // which builds no tree
	return err == nil && sdk.HasPrefix(strings.TrimLeft(text, " \t\r\n"), "{", "[") || documents(text) != nil
}

func minify(text string) string {
	all := documents(text)
	if all == nil {
		return text
	}
	return strings.Join(compact(all), "\n")
}

func compact(values []jsonscan.Value) []string {
	lines := make([]string, len(values))
	for i, v := range values {
		lines[i] = v.Compact()
	}
	return lines
}

// tabulate writes each document that holds a table as an outline, and a run of
// documents that are like objects as one table. The others are minified.
func tabulate(text string) string {
	all := documents(text)
	if all == nil {
		return text
	}
	// Copilot follows a tool's text with the same data again, minified.
	if len(all) == 2 && all[0].Raw != all[1].Raw && all[0].Compact() == all[1].Raw {
		all = all[:1]
	}
	var parts []string
	run := jsonscan.Value{Kind: jsonscan.Array}
	endRun := func() {
		lines := table("", run)
		if lines == nil {
			lines = compact(run.Items)
		}
		if run.Items = nil; len(lines) > 0 {
			parts = append(parts, strings.Join(lines, "\n"))
		}
	}
	for _, document := range all {
		if lines := outline("", document, 0); lines != nil {
			endRun()
			parts = append(parts, strings.Join(lines, "\n"))
		} else {
			run.Items = append(run.Items, document)
		}
	}
	endRun()
	return strings.Join(parts, "\n\n")
}
