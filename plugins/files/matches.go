package main

import (
	"github.com/wtk-project/wtk/plugins/internal/pathlist"
	"github.com/wtk-project/wtk/sdk"
)

const (
	// minUnderFile and minUnderFolder are the numbers of lines from which a heading pays.
	minUnderFile   = 3
	minUnderFolder = 3
	groupSeparator = "--"
)

// writeMatches names a file with many matches once, as ripgrep does on a
// terminal, and a folder whose files have few matches each once.
func writeMatches(hits []hit, out *sdk.Output) {
	for len(hits) > 0 {
		n := sameFile(hits)
		if n >= minUnderFile {
			out.Line(hits[0].path, ":")
			for _, h := range hits[:n] {
				if h.path != "" {
					h.rest = h.rest[1:]
				}
				out.Line(h.rest)
			}
			if n+1 < len(hits) && isSeparator(hits[n]) && sameFile(hits[n+1:]) >= minUnderFile {
				n++ // the next heading parts them
			}
		} else if n = sameFolder(hits); n >= minUnderFolder {
			folder, _ := pathlist.Split(hits[0].path)
			out.Line(folder)
			for _, h := range hits[:n] {
				out.Line(" ", h.path[len(folder):], h.rest)
			}
		} else {
			n = 1
			out.Line(hits[0].path, hits[0].rest)
		}
		hits = hits[n:]
	}
}

func isSeparator(h hit) bool { return h.path == "" && h.rest == groupSeparator }

// sameFile counts the numbered lines of the first file, with the separators among them.
func sameFile(hits []hit) int {
	n := 0
	for i, h := range hits {
		if h.numbered && h.path == hits[0].path {
			n = i + 1
		} else if i == 0 || i > n || !isSeparator(h) {
			break
		}
	}
	return n
}

// sameFolder counts the lines of the first folder, up to a file that gets its own heading.
func sameFolder(hits []hit) int {
	folder, _ := pathlist.Split(hits[0].path)
	if len(folder) <= len("./") {
		return 0
	}
	for n := range hits {
		if next, _ := pathlist.Split(hits[n].path); next != folder || sameFile(hits[n:]) >= minUnderFile {
			return n
		}
	}
	return len(hits)
}
