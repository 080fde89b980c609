package method

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/wtk-project/wtk/sdk"
)

// PageStart gives where an HTML document starts in text, or -1. A tool may put
// a line or two of its own before it.
func PageStart(text string) int {
	const longestPreface = 512
	head, at := text[:min(len(text), longestPreface)], 0
	for line := range strings.Lines(head) {
		start := strings.ToLower(strings.TrimLeft(line, " \t\ufeff"))
		if sdk.HasPrefix(start, "<!doctype html", "<html>", "<html ") {
			return at
		}
		if sdk.HasPrefix(start, "```", "{", "[") { // it is quoted in something else
			break
		}
		at += len(line)
	}
	return -1
}

func readable(t Text, hidden Counter) string {
	start := PageStart(t.Body)
	if start < 0 {
		return t.Body
	}
	// Without scripting, the parser reads what noscript holds as part of the page.
	root, err := html.ParseWithOptions(strings.NewReader(strings.Replace(t.Body[start:], "\ufeff", "", 1)), html.ParseOptionEnableScripting(false))
	if err != nil {
		return t.Body
	}
	var p page
	p.children(root)
	if p.words == 0 { // whatever the page has to say is in its scripts
		return t.Body
	}
	hidden.Hide(max(p.scriptLines, 1), "markup and scripts")
	return t.Body[:start] + p.text.String() + "\n"
}
