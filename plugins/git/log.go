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

func history(doc *sdk.Doc) {
	editHistory(doc, strings.Count(doc.Text, "Author: ") <= longestWholeLog)
}

// A summary gives each commit of a long log a line, under its author and day.
type summary struct {
	keepBodies  bool
	author, day string            // of the last heading
	addresses   map[string]string // by author's name, the one last shown
}

func editHistory(doc *sdk.Doc, whole bool) {
	searched := slices.ContainsFunc(doc.Args, func(arg string) bool { return strings.HasPrefix(arg, "--grep") })
	s := summary{addresses: map[string]string{}}
	s.keepBodies = whole || searched || doc.Partial || strings.Contains(doc.Text, "diff --git ")
	lines := patch.Read(doc)
	for i := 0; i < len(lines.Text); {
		c, isCommit := readCommit(lines.Text[i:])
		n := 1
		switch {
		case isCommit && whole && c.graph == "":
			n = c.size
			lines.Slice(i, i+n).Rewrite(c.whole())
		case isCommit:
			n = c.size
			s.edit(c, lines.Slice(i, i+n))
		case s.day != "" && lines.Text[i] == "" && sdk.HasPrefix(lines.Peek(i+1), "commit ", "diff --git ", " "):
			lines.At(i).Drop()
		case s.day != "" && patch.IsTotal(lines.Text[i]) && !doc.HasArg("--shortstat"):
			lines.At(i).Hide("diffstat totals")
		default:
			n = patch.Step(lines.From(i), doc.Input)
		}
		i += n
	}
}

// whole returns the entry without its padding.
func (c *commit) whole() string {
	rows := []string{"commit " + c.hash + c.refs}
	if c.parents != "" {
		rows = append(rows, "Merge: "+c.parents)
	}
	rows = append(rows, "Author: "+c.author, "Date: "+c.date)
	for _, line := range c.message {
		if line != "" {
			line = messageIndent + line
		}
		rows = append(rows, line)
	}
	return strings.Join(rows, "\n")
}

// edit replaces lines, the entry of c.
func (s *summary) edit(c commit, lines sdk.Span) {
	day := c.day()
	if c.graph == "" && (c.author != s.author || day != s.day) {
		s.author, s.day = c.author, day
		lines.InsertBefore(s.introduce(c.author) + ", " + day + ":")
	}
	space, subject := "", ""
	if len(c.message) > 0 {
		space, subject = " ", c.message[0]
	}
	row := c.graph + c.hash[:min(len(c.hash), hashDigits)] + c.refs + space + subject
	if c.parents != "" {
		row += " (Merge: " + c.parents + ")"
	}
	if c.graph != "" { // a heading would cut the graph's lines
		row += " (" + s.introduce(c.author) + ", " + day + ")"
	}
	lines.At(0).Shorten(row, "times of day")
	body := min(c.messageAt+1, c.size)
	lines.Slice(1, c.messageAt).Drop() // the row or its heading has these, but for the time that was counted
	lines.Slice(c.messageAt, body).Merge()
	s.editBody(c, lines.From(body))
	if len(c.edges) > 0 {
		lines.InsertAfter(strings.Join(c.edges, "\n"))
	}
}

// introduce returns an author's name, with the address unless that is the one last shown.
func (s *summary) introduce(author string) string {
	name, address, _ := strings.Cut(author, " <")
	if s.addresses[name] == address {
		return name
	}
	s.addresses[name] = address
	return author
}

// editBody keeps a subject that runs over several lines, and what warns of a break or a revert.
func (s *summary) editBody(c commit, lines sdk.Span) {
	body := c.message[min(1, len(c.message)):]
	important := true
	for i, line := range body {
		important = important && line != "" || sdk.HasPrefix(line, "BREAKING", "This reverts commit ")
		switch {
		case line == "":
			lines.At(i).Drop()
		case important || s.keepBodies:
			lines.At(i).Rewrite(strings.ReplaceAll(c.graph, "*", "|") + messageIndent + line)
		default:
			lines.At(i).Hide("commit bodies")
		}
	}
	lines.From(len(body)).Drop()
}
