package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

var dropNpmHints = drop("npm error", "npm ERR!", "npm warn", "npm notice", "npm error A complete log of this run can be found in: %s",
	"npm notice New %w version of npm available!%s", "npm notice Changelog: https://github.com/npm/cli/%s", "npm notice To update run: %s")

var npmInstall = steps(
	dropBlanks, dropNpmHints, joinNpmWarnings,
	drop("%d packages are looking for funding", "1 package is looking for funding", "run `npm fund` for details"),
)

var pnpmInstall = steps(
	dropBlanks,
	drop("Progress: resolved %d, reused %d, downloaded %d, added %d%s", "Content-addressable store is at: %s", "Virtual store is at: %s",
		"Packages are %s from the content-addressable store to the virtual store."),
	dropPnpmBar,
)

var yarnInstall = steps(
	dropBlanks,
	drop("yarn %w v%d.%d.%d", "[%d/%d] %s...", "info Visit https://yarnpkg.com/%s",
		"➤ YN0000: ┌ %s step", "➤ YN0000: └ Completed%s", "➤ YN0000: · Yarn %w"),
)

var bunInstall = steps(dropBlanks, drop("bun %w v%w (%x)", "Resolving dependencies", "Resolved, downloaded and extracted [%d]"))

// joinNpmWarnings writes the label of a warning of several lines once.
func joinNpmWarnings(lines []string, _ report) []string {
	kept, previous := lines[:0], ""
	for _, line := range lines {
		var label, text string
		sdk.Scan(line+" ", "npm warn %w %s", &label, &text)
		switch {
		case label != previous || label != "install-scripts" && label != "EBADENGINE":
			kept = append(kept, line)
		case !sdk.Blank(text):
			kept = append(kept, "  "+strings.TrimRight(text, " "))
		}
		previous = label
	}
	return kept
}

// dropPnpmBar removes the row of signs that draws the count above it.
func dropPnpmBar(lines []string, _ report) []string {
	kept := lines[:0]
	for _, line := range lines {
		if len(kept) == 0 || !strings.HasPrefix(kept[len(kept)-1], "Packages: ") || !sdk.Only(line, "+-↓") {
			kept = append(kept, line)
		}
	}
	return kept
}
