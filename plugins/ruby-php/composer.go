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
func composer(in sdk.Input, out *sdk.Output) {
	shown := map[string]bool{}
	for _, line := range in.Lines() {
		switch {
		case sdk.Blank(line), composerChatter[line], isComposerMeter(line):
		case sdk.Scan(line, "%d package%s you are using %w looking for funding."):
		case sdk.Scan(line, "%d package suggestions were added by new dependencies, use `composer suggest` to see details."):
		case strings.HasPrefix(line, "  - "):
			change, method, _ := strings.Cut(line, "): ")
			plain := method == "" || method == "Extracting archive" || sdk.HasPrefix(method, "Mirroring from ", "Symlinking from ")
			change = strings.TrimSuffix(change, ")")
			if plain && (shown[change] || sdk.Scan(change, "  - Installing %w (%s") || sdk.Scan(change, "  - Downloading %w (%s")) {
				out.Hide(1, "package installs")
				continue
			}
			shown[change] = sdk.HasPrefix(change, "  - Upgrading ", "  - Downgrading ", "  - Removing ")
			out.Line(line)
		default:
			out.Line(line)
		}
	}
}

func isComposerMeter(line string) bool {
	return sdk.Only(line, " 0123456789/[]=>-%") && sdk.Contains(line, "[>", "->", "=>", "==]")
}
