package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/patch"
	"github.com/wtk-project/wtk/sdk"
)

// A query is what the arguments of grep or rg tell about the shape of its output.
type query struct {
	roots             []string // the files and folders searched; none if unknown
	numbered, context bool
}

func search(in sdk.Input, out *sdk.Output) {
	at := slices.Index(in.Args, "grep")
	gitGrep := at > 0 && strings.HasSuffix(in.Args[0], "git")
	if gitGrep {
		in.Args = in.Args[at:]
	}
	valueLetters, ripgrep := "efmABCdD", in.Filter == "rg"
	if ripgrep {
		valueLetters = "efmABCdEgjMrtT"
	}
	c := parseArgs(in.Args, valueLetters, "regexp", "file", "max-count", "after-context", "before-context", "context", "include",
		"exclude", "exclude-dir", "glob", "iglob", "type", "type-not", "max-depth", "max-columns", "sort", "sortr", "color", "replace")
	q := query{
		roots:    c.operands,
		numbered: len(in.Args) == 0 || c.has("n", "line-number", "vimgrep", "column") && !c.has("N", "no-line-number"),
		context:  len(in.Args) == 0 || c.has("ABC0123456789", "after-context", "before-context", "context", "passthru"),
	}
	if len(q.roots) > 0 && !c.has("ef", "regexp", "file", "files") {
		q.roots = q.roots[1:] // the pattern
	}
	if gitGrep {
		q.roots = nil // its operands are revisions and patterns of paths
	}
	readsStdin := !ripgrep && !gitGrep && len(in.Args) > 0 && len(q.roots) == 0 && !c.has("rR", "recursive", "dereference-recursive")
	switch {
	case c.has("l", "files", "files-with-matches", "files-without-match") || !ripgrep && c.has("L"):
		find(in, out)
	case readsStdin || c.has("h", "no-filename", "heading") || ripgrep && c.has("Ip", "pretty"):
		out.Unchanged()
	default:
		writeMatches(q.parse(searchLines(in, c)), out)
	}
}

// searchLines keeps the escape codes of a file that holds them, unless colour was asked for.
func searchLines(in sdk.Input, c commandLine) []string {
	if c.has("", "color", "colour") {
		return patch.Lines(in.Text)
	}
	return sdk.ExactLines(in.Text)
}

// A hit is a line of output. Its path is empty if it names no file.
type hit struct {
	path, rest string // rest starts with the separator
	numbered   bool
}

func (q query) parse(lines []string) []hit {
	hits := make([]hit, len(lines))
	last := ""
	for i, line := range lines {
		if hits[i] = q.under(last, line); hits[i].path == "" {
			hits[i] = q.match(line)
		}
		if hits[i].path != "" {
			last = hits[i].path
		}
	}
	last = ""
	for i := len(lines) - 1; i >= 0 && q.context; i-- { // the context before a file's first match
		if hits[i].path == "" {
			hits[i] = q.under(last, lines[i])
		}
		if hits[i].path != "" {
			last = hits[i].path
		}
	}
	return hits
}

// under reads a numbered match or context line of a file whose path is known.
func (q query) under(path, line string) hit {
	rest, ok := strings.CutPrefix(line, path)
	if ok && path != "" && q.numbered && (startsWithNumber(rest, ':') || q.context && startsWithNumber(rest, '-') && !q.namesOther(line, path)) {
		return hit{path, rest, true}
	}
	return hit{rest: line}
}

// namesOther tells a match in log-1-old, say, from context in log.
func (q query) namesOther(line, path string) bool {
	other := q.firstPath(line)
	return len(other) > len(path) && !strings.ContainsAny(other[len(path):], " \t")
}

func (q query) firstPath(line string) string {
	at := strings.IndexByte(line, ':')
	if at < 0 || q.numbered && !startsWithNumber(line[at:], ':') {
		return ""
	}
	return line[:at]
}

func (q query) match(line string) hit {
	path := q.firstPath(line)
	if !q.couldName(path) {
		return hit{rest: line}
	}
	for i := 0; q.context && i < len(path); i++ {
		if startsWithNumber(path[i:], '-') { // it could as well be context that holds a colon
			return hit{rest: line}
		}
	}
	return hit{path, line[len(path):], q.numbered}
}

// couldName reports whether path can be a file that was searched, and not the start of matched text.
func (q query) couldName(path string) bool {
	if path == "" || sdk.Digits(path) {
		return false
	}
	if len(q.roots) == 0 {
		return strings.ContainsAny(path, "/.") && !strings.ContainsAny(path, " \t\"[(=")
	}
	return slices.ContainsFunc(q.roots, func(root string) bool {
		rest, ok := strings.CutPrefix(path, strings.TrimSuffix(root, "/"))
		return ok && (rest == "" || rest[0] == '/')
	})
}

// startsWithNumber accepts text such as ":12:".
func startsWithNumber(text string, separator byte) bool {
	if text == "" || text[0] != separator {
		return false
	}
	end := strings.IndexByte(text[1:], separator)
	return end > 0 && sdk.Digits(text[1:1+end])
}
