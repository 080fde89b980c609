package patch

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// A change as small as one version bump is worth reading.
const minLockfileLines = 30

var lockfiles = []string{
	"package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "deno.lock", "go.sum", "go.work.sum",
	"Cargo.lock", "poetry.lock", "uv.lock", "pdm.lock", "Pipfile.lock", "pixi.lock", "Gemfile.lock", "composer.lock",
	"packages.lock.json", "gradle.lockfile", "Podfile.lock", "Package.resolved", "pubspec.lock", "mix.lock", "flake.lock",
	".terraform.lock.hcl",
}

// hideLockfile replaces the hunks that start lines with their totals, if path is a
// lockfile that the command did not name, and head or tail did not pick them.
// It returns the number of lines replaced.
func hideLockfile(path string, span sdk.Span, in sdk.Input) int {
	lines := span.Text
	name := path[strings.LastIndexByte(path, '/')+1:]
	isNamed := func(arg string) bool { return strings.HasSuffix(arg, name) }
	if !slices.Contains(lockfiles, name) || in.Partial || slices.ContainsFunc(in.Args, isNamed) {
		return 0
	}
	var total hunk
	for h := readHunk(lines); h.size > 0; h = readHunk(lines[total.size:]) {
		total = hunk{total.size + h.size, total.added + h.added, total.removed + h.removed}
	}
	conflict := func(line string) bool { return strings.HasPrefix(line, "+<<<<<<< ") }
	if total.size < minLockfileLines || overruns(span.Peek(total.size)) || slices.ContainsFunc(lines[:total.size], conflict) {
		return 0
	}
	hunks := span.Slice(0, total.size)
	hunks.Hide("lockfile hunks")
	hunks.InsertBefore(" " + sdk.Count(total.added, "insertion") + "(+), " + sdk.Count(total.removed, "deletion") + "(-)")
	return total.size
}

// overruns reports whether the line after a hunk still looks like part of it. The
// hunk's counts were then used up early, by a line that another program printed into it.
func overruns(line string) bool {
	_, isStatRow := parseStatRow(line)
	return sdk.HasPrefix(line, " ", "+", "-") && !strings.HasPrefix(line, "--") && !isStatRow
}
