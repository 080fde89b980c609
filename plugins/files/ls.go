package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/pathlist"
	"github.com/wtk-project/wtk/sdk"
)

// minEntries is the length from which a long listing is read for its names. A
// shorter one was likely asked for to see a date or a mode.
const minEntries = 6

func ls(in sdk.Input, out *sdk.Output) {
	c, lines := parseArgs(in.Args, "Iw", "ignore", "hide", "width", "sort", "time", "time-style"), in.Lines()
	entries, parsed := make([]entry, len(lines)), 0
	for i, line := range lines {
		if entries[i] = parseEntry(line); entries[i].name != "" {
			parsed++
		}
	}
	switch {
	case parsed >= minEntries && !c.has("go", "no-group", "author"):
		dated := c.has("tucT", "sort", "time", "time-style", "full-time")
		writeEntries(lines, entries, dated, out)
	case parsed == 0 && !c.has("1lgons", "format"):
		joinNames(lines, out)
	default:
		out.Unchanged()
	}
}

// joinNames puts a folder's names on one line, unless a space in one of them would make that ambiguous.
func joinNames(lines []string, out *sdk.Output) {
	isName := func(line string) bool { return line != "" && !strings.HasSuffix(line, ":") && !isComplaint(line) }
	if slices.ContainsFunc(lines, func(line string) bool { return isName(line) && !pathlist.Plain(line) }) {
		out.Lines(lines)
		return
	}
	for len(lines) > 0 {
		n := 1
		for isName(lines[0]) && n < len(lines) && isName(lines[n]) {
			n++
		}
		out.Line(strings.Join(lines[:n], " "))
		lines = lines[n:]
	}
}

// writeEntries gives each entry its size and name, and its mode and owner where they are unusual.
func writeEntries(lines []string, entries []entry, dated bool, out *sdk.Output) {
	usual, announced := commonOwner(entries), false
	for i, e := range entries {
		if e.name == "" {
			if i+1 < len(entries) && entries[i+1].name != "" && isBlockTotal(lines[i]) {
				out.Hide(1, "")
			} else {
				out.Line(lines[i])
			}
			continue
		}
		if !announced {
			out.Line("owner ", usual)
			announced = true
		}
		if dated {
			out.Hide(1, "mode column")
		} else {
			out.Hide(1, "date and mode columns")
		}
		if (e.name == "." || e.name == "..") && e.hasUsualMode() && e.owner == usual {
			continue
		}
		if !e.hasUsualMode() {
			out.Text(e.mode, " ")
		}
		if e.owner != usual {
			out.Text(e.owner, " ")
		}
		if dated {
			out.Text(sdk.Squeeze(e.date), " ")
		}
		switch {
		case e.mode[0] == 'd':
			out.Line(strings.TrimSuffix(e.name, "/"), "/")
		case e.mode[0] != '-':
			out.Line(e.name)
		case sdk.Digits(e.size):
			out.Line(e.size, "B ", e.name)
		default:
			out.Line(e.size, " ", e.name)
		}
	}
}

// isBlockTotal accepts "total 68" in any language.
func isBlockTotal(line string) bool {
	_, size, _ := strings.Cut(line, " ")
	return isSize(size)
}

func commonOwner(entries []entry) (owner string) {
	counts := map[string]int{}
	for _, e := range entries {
		if e.name != "" {
			if counts[e.owner]++; counts[e.owner] > counts[owner] {
				owner = e.owner
			}
		}
	}
	return owner
}
