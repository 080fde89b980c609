package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

var composerChatter = map[string]bool{
	"Loading composer repositories with package information":             true,
	"Updating dependencies":                                              true,
	"Installing dependencies from lock file (including require-dev)":     true,
	"Verifying lock file contents can be installed on current platform.": true,
	"Generating autoload files":                                          true,
	"Use the `composer fund` command to find out more!":                  true,
}

// composer keeps each change to the lock file, and hides the steps that only carry it out.
func composer(doc *sdk.Doc) {
	lines, shown := doc.Lines(), map[string]bool{}
	for i, line := range lines.Text {
		if composerChatter[line] || isComposerMeter(line) || isComposerHint(line) {
			lines.At(i).Drop()
		}
		if !sdk.HasPrefix(line, "  - ") {
			continue
		}
		change, method, _ := strings.Cut(line, "): ")
		change = strings.TrimSuffix(change, ")")
		plain := method == "" || method == "Extracting archive" ||
			sdk.HasPrefix(method, "Mirroring from ", "Symlinking from ")
		fetches := sdk.Scan(change, "  - Installing %w (%s") || sdk.Scan(change, "  - Downloading %w (%s")
		if plain && (shown[change] || fetches) {
			lines.At(i).Hide("package installs")
		} else {
			shown[change] = sdk.HasPrefix(change, "  - Upgrading ", "  - Downgrading ", "  - Removing ")
		}
	}
}

func isComposerHint(line string) bool {
	return sdk.Scan(line, "%d package%s you are using %w looking for funding.") ||
		sdk.Scan(line, "%d package suggestions were added by new dependencies, use `composer suggest` to see details.")
}

func isComposerMeter(line string) bool {
	return sdk.Only(line, " 0123456789/[]=>-%") && sdk.Contains(line, "[>", "->", "=>", "==]")
}
