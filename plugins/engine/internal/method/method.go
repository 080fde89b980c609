// Package method holds the engine's built-in transforms. Each gives back text
// that it does not recognise as it is.
package method

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// Text is a tool's result and what the call says about it.
type Text struct {
	Body string
	File string // the base name of the file that was read, if one was
	// Lines says that a search was asked for matching lines, which are no list of paths.
	Lines bool
}

// A Counter is told of what a method hides. *sdk.Output is one.
type Counter interface{ Hide(lines int, kind string) }

// A Method is one built-in step.
type Method struct {
	Name, Summary string
	Hides         bool // it can cut, and the result then carries a recall marker
	Apply         func(Text, Counter) string
}

// Notice names the method that ends every chain on a file's text.
const Notice = "read-notice"

// All lists the methods.
func All() []Method {
	plain := func(change func(string) string) func(Text, Counter) string {
		return func(t Text, _ Counter) string { return change(t.Body) }
	}
	return []Method{
		{"ansi", "drops colour and other escape codes", false, plain(sdk.StripANSI)},
		{"base64-elide", "replaces 1 KiB or more of binary data in base64 with its size", true, elideBase64},
		{"lockfile", "drops a lockfile's checksums and download addresses", true, lockfile},
		{"md-slim", "drops repeated blank lines and the padding of tables, outside code", false, plain(slimMarkdown)},
		{"minify-json", "drops the white space between JSON's tokens", false, plain(minify)},
		{"path-group", "names each folder of a list of paths once", false, groupPaths},
		{Notice, "says that the text is not the file's own; added to every chain on a read", false, notice},
		{"toon", "writes JSON's arrays of like objects as tables, and minifies the rest", false, plain(tabulate)},
		{"web-md", "turns an HTML page into Markdown, with its links and code", true, readable},
	}
}

// Named finds a method.
func Named(name string) (Method, bool) {
	all := All()
	if at := slices.IndexFunc(all, func(m Method) bool { return m.Name == name }); at >= 0 {
		return all[at], true
	}
	return Method{}, false
}

// notice is needed because an agent numbers a replacement's lines as if they were the file's.
func notice(t Text, _ Counter) string {
	return "[Condensed: this is NOT the file's text, and these are not its line numbers. " +
		"Read a range of lines for the exact text.]\n" + t.Body
}

func slimMarkdown(text string) string {
	var kept []string
	fence := ""
	for _, line := range sdk.ExactLines(text) {
		trimmed := strings.TrimSpace(line)
		switch {
		case fence != "":
			if strings.HasPrefix(trimmed, fence) && sdk.Only(trimmed, fence[:1]) {
				fence = ""
			}
		case sdk.HasPrefix(trimmed, "```", "~~~"):
			fence = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, trimmed[:1]))]
		case trimmed == "" && len(kept) > 0 && sdk.Blank(kept[len(kept)-1]):
			continue
		case strings.HasPrefix(line, "|") && !strings.Contains(line, "`"):
			line = sdk.Squeeze(line)
		}
		kept = append(kept, line)
	}
	return joinLike(text, kept)
}

// joinLike joins lines, and ends them as the original ends.
func joinLike(original string, lines []string) string {
	if strings.HasSuffix(original, "\n") {
		lines = append(lines, "")
	}
	return strings.Join(lines, "\n")
}
