package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/patch"
	"github.com/wtk-project/wtk/sdk"
)

const (
	// longestWholeLog is the most commits that are read one by one, not skimmed.
	longestWholeLog = 5
	hashDigits      = 8
)

func history(in sdk.Input, out *sdk.Output) {
	writeHistory(in, out, strings.Count(in.Text, "Author: ") <= longestWholeLog)
}

// A summary writes a long log with a line for each commit, under its author and day.
type summary struct {
	out        *sdk.Output
	keepBodies bool
	heading    string
	addresses  map[string]string // by author's name, the one last shown
}

func writeHistory(in sdk.Input, out *sdk.Output, whole bool) {
	searched := slices.ContainsFunc(in.Args, func(arg string) bool { return strings.HasPrefix(arg, "--grep") })
	s := summary{out: out, addresses: map[string]string{}}
	s.keepBodies = whole || searched || in.Partial || strings.Contains(in.Text, "diff --git ")
	for lines := patch.Lines(in.Text); len(lines) > 0; {
		c, isCommit := readCommit(lines)
		switch {
		case isCommit && whole && c.graph == "":
			writeWhole(c, out)
			lines = lines[c.size:]
		case isCommit:
			s.write(c)
			lines = lines[c.size:]
		case s.heading != "" && lines[0] == "":
			lines = lines[1:]
		case s.heading != "" && patch.IsTotal(lines[0]) && !in.HasArg("--shortstat"):
			out.Hide(1, "diffstat totals")
			lines = lines[1:]
		default:
			lines = patch.Step(lines, in.Args, out)
		}
	}
}

func writeWhole(c commit, out *sdk.Output) {
	out.Line("commit ", c.hash, c.refs)
	if c.parents != "" {
		out.Line("Merge: ", c.parents)
	}
	out.Line("Author: ", c.author)
	out.Line("Date: ", c.date)
	for _, line := range c.message {
		if line != "" {
			out.Text(messageIndent, line)
		}
		out.Line()
	}
}

func (s *summary) write(c commit) {
	name, address, _ := strings.Cut(c.author, " <")
	author, day := name, c.day()
	if s.addresses[name] != address {
		s.addresses[name], author = address, c.author
	}
	if heading := c.author + day; c.graph == "" && heading != s.heading {
		s.heading = heading
		s.out.Line(author, ", ", day, ":")
	}
	s.out.Text(c.graph, c.hash[:min(len(c.hash), hashDigits)], c.refs)
	if len(c.message) > 0 {
		s.out.Text(" ", c.message[0])
	}
	if c.parents != "" {
		s.out.Text(" (Merge: ", c.parents, ")")
	}
	if c.graph != "" { // a heading would cut the graph's lines
		s.out.Text(" (", author, ", ", day, ")")
	}
	s.out.Line()
	s.out.Hide(1, "times of day")
	s.writeBody(c)
	s.out.Lines(c.edges)
}

// writeBody keeps a subject that runs over several lines, and what warns of a break or a revert.
func (s *summary) writeBody(c commit) {
	indent := strings.ReplaceAll(c.graph, "*", "|") + messageIndent
	important := true
	for _, line := range c.message[min(1, len(c.message)):] {
		important = important && line != "" || sdk.HasPrefix(line, "BREAKING", "This reverts commit ")
		switch {
		case line == "":
		case important || s.keepBodies:
			s.out.Line(indent, line)
		default:
			s.out.Hide(1, "commit bodies")
		}
	}
}
