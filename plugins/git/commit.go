package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// A commit is one entry of git's default log format.
type commit struct {
	graph                 string   // what --graph drew before the word "commit"
	edges                 []string // the later rows of the graph in which a line bends
	hash, refs            string
	parents, author, date string
	message               []string // without its indent
	messageAt, size       int      // in lines
}

const (
	graphCharacters = `*|/\_-. `
	messageIndent   = "    "
	shortestHash    = 7
)

// readCommit parses the entry that starts lines, if its header is whole.
func readCommit(lines []string) (c commit, ok bool) {
	text := strings.TrimLeft(lines[0], graphCharacters)
	if !strings.HasPrefix(text, "commit ") {
		return c, false
	}
	c.graph, c.size = lines[0][:len(lines[0])-len(text)], 1
	if !sdk.Scan(strings.TrimRight(text, "\r"), "commit %x%s", &c.hash, &c.refs) || len(c.hash) < shortestHash ||
		c.graph != "" && !strings.Contains(c.graph, "*") {
		return c, false
	}
	c.take(lines, "Merge: %s", &c.parents)
	if !c.take(lines, "Author: %s", &c.author) || !c.take(lines, "Date:%_%s", &c.date) {
		return c, false
	}
	if c.messageAt = c.size; c.take(lines, "", nil) {
		c.messageAt = c.size
		for c.take(lines, messageIndent+"%s", &text) {
			c.message = append(c.message, text)
		}
		c.take(lines, "", nil)
	}
	return c, true
}

// take reads the entry's next line if, right of the graph, it fits pattern.
func (c *commit) take(lines []string, pattern string, into *string) bool {
	if c.size == len(lines) {
		return false
	}
	line := strings.TrimRight(lines[c.size], "\r")
	width := min(len(c.graph), len(line))
	graph := line[:width]
	if strings.Trim(graph, `|/\_ `) != "" || !sdk.Scan(line[width:], pattern, into) {
		return false
	}
	if strings.ContainsAny(graph, `/\_`) {
		c.edges = append(c.edges, strings.TrimRight(graph, " "))
	}
	c.size++
	return true
}

// day turns git's default date into 2026-04-23. A format that was asked for stays.
func (c *commit) day() string {
	var month, day, year string
	if !sdk.Scan(c.date, "%w %w %d %d:%d:%d %d %w", nil, &month, &day, nil, nil, nil, &year) {
		return c.date
	}
	at := strings.Index("JanFebMarAprMayJunJulAugSepOctNovDec", month)
	if len(month) != 3 || at%3 != 0 {
		return c.date
	}
	if len(day) == 1 {
		day = "0" + day
	}
	return year + "-" + "010203040506070809101112"[at/3*2:][:2] + "-" + day
}
