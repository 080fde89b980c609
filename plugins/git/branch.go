package main

import (
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/pathlist"
	"github.com/wtk-project/wtk/sdk"
)

// branch names each remote once, and removes the padding of -v.
func branch(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	for len(lines) > 0 {
		remote, n := remoteOf(lines[0]), 1
		for remote != "" && n < len(lines) && remoteOf(lines[n]) == remote {
			n++
		}
		var name, hash, rest string
		switch {
		case n > 1:
			out.Text(remote, ":")
			for _, line := range lines[:n] {
				out.Text(" ", line[len(remote):])
			}
			out.Line()
		case len(lines[0]) > 2 && lines[0][1] == ' ' && sdk.Scan(lines[0][2:], "%w %_%x %s", &name, &hash, &rest):
			out.Line(lines[0][:2], name, " ", hash, " ", rest)
		default:
			out.Line(lines[0])
		}
		lines = lines[n:]
	}
}

// remoteOf gives the start of a line such as "  remotes/origin/main", up to the branch's own name.
func remoteOf(line string) string {
	var name string
	if !sdk.Scan(line, "  remotes/%w/%s", nil, &name) || !pathlist.Plain(name) {
		return ""
	}
	return strings.TrimSuffix(line, name)
}
