package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/pathlist"
	"github.com/wtk-project/wtk/sdk"
)

// minGrouped is the number of paths from which one label for all is clearer than one each.
const minGrouped = 4

// status goes by the layout of the long format, which is the same in every language.
func status(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	begun := false // hints that come first were picked out, or are all that tells of their section
	for len(lines) > 0 {
		line, n := lines[0], 1
		switch {
		case strings.HasPrefix(line, "\t"):
			for n < len(lines) && strings.HasPrefix(lines[n], "\t") {
				n++
			}
			writeEntries(lines[:n], out)
		case line == "" || begun && isStatusHint(line):
		case strings.HasPrefix(line, "On branch ") && len(lines) > 1 && strings.HasPrefix(lines[1], "Your branch is up to date "):
			out.Line(line, ",", strings.TrimPrefix(lines[1], "Your branch is"))
			n++
		default:
			out.Line(line)
		}
		begun = begun || !isStatusHint(line)
		lines = lines[n:]
	}
}

// isStatusHint spares the hint that says how to go on with a rebase or the like.
func isStatusHint(line string) bool {
	if sdk.HasPrefix(line, "  (", "  （") && (strings.HasSuffix(line, ")") || strings.HasSuffix(line, "）")) {
		return strings.Contains(line, "git ") && !sdk.Contains(line, "--continue", `"git commit"`)
	}
	// In any language, the closing line that says how to stage what is listed above.
	return strings.HasSuffix(line, ")") && sdk.Scan(line, "%s(%sgit add%sgit commit -a%s") ||
		strings.HasPrefix(line, "nothing added to commit but untracked files present (use ")
}

// writeEntries writes the paths of one section, gathered by label.
func writeEntries(entries []string, out *sdk.Output) {
	var labels []string
	paths := map[string][]string{}
	// Untracked paths have no labels, though the name of one may hold a colon.
	labelled := !slices.ContainsFunc(entries, func(entry string) bool {
		label, _ := splitEntry(entry[1:])
		return label == ""
	})
	for _, entry := range entries {
		label, path := "", entry[1:]
		if labelled {
			label, path = splitEntry(path)
		}
		if paths[label] == nil {
			labels = append(labels, label)
		}
		paths[label] = append(paths[label], path)
	}
	for _, label := range labels {
		all, lead := paths[label], " "
		if label != "" {
			lead = " " + label + " "
		}
		if len(all) >= minGrouped {
			all = pathlist.Group(all)
			if label != "" {
				out.Line(" ", label)
				lead = "  "
			}
		}
		for _, path := range all {
			out.Line(lead, path)
		}
	}
}

// splitEntry cuts "modified:   a.go" after the colon. An untracked path has no label.
func splitEntry(entry string) (label, path string) {
	const narrowestColumn = 8 // git pads each label to the longest
	label, path, found := strings.Cut(entry, ": ")
	path = strings.TrimLeft(path, " ")
	if !found || strings.ContainsAny(label, `/."`) || len(entry)-len(path) < narrowestColumn {
		return "", entry
	}
	return label + ":", path
}
