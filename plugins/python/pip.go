package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

const installSteps = "install steps"

func pipInstall(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	installed := strings.Contains(in.Text, "Successfully installed ")
	fetching := "" // held back, since an error may not say which package it is about
	for _, line := range lines {
		text := strings.TrimSpace(line)
		switch {
		case text == "", isPipMeter(text), isPipHint(text):
		case sdk.HasPrefix(line, "Collecting ", "Processing ", "Obtaining "):
			if fetching != "" {
				out.Hide(1, installSteps)
			}
			fetching = line
		case strings.HasPrefix(line, "Requirement already satisfied: ") && isDependency(line):
			out.Hide(1, "satisfied dependencies")
		case isPipStep(text), installed && strings.HasPrefix(line, "Installing collected packages: "):
			out.Hide(1, installSteps)
		default:
			if fetching != "" && !installed {
				out.Line(fetching)
				fetching = ""
			}
			out.Line(line)
		}
	}
	if fetching != "" && installed {
		out.Hide(1, installSteps)
	} else if fetching != "" {
		out.Line(fetching)
	}
}

// isDependency tells a package that another one needs from one that was asked for.
func isDependency(line string) bool {
	_, origin, found := strings.Cut(line, " (from ")
	return found && !strings.HasPrefix(origin, "-r ")
}

func isPipMeter(text string) bool {
	return strings.HasPrefix(text, "━") && strings.Contains(text, "B") || strings.HasSuffix(text, ": started")
}

func isPipHint(text string) bool {
	return sdk.HasPrefix(text, "[notice] A new release of pip", "[notice] To update, run: ",
		"note: This error originates from a subprocess", "note: This is an issue with the package mentioned above",
		"hint: See above for details.")
}

func isPipStep(text string) bool {
	return strings.HasSuffix(text, ": finished with status 'done'") || sdk.Scan(text, "Uninstalling %w:") ||
		sdk.Scan(text, "Downloading %w (%s)") || sdk.Scan(text, "Using cached %w (%s)") ||
		sdk.HasPrefix(text, "Building wheels for collected packages: ", "Created wheel for ", "Stored in directory: ",
			"Successfully built ", "Attempting uninstall: ", "Found existing installation: ")
}

// pipList removes the padding from the table of packages.
func pipList(in sdk.Input, out *sdk.Output) {
	inTable := false
	for _, line := range in.Lines() {
		switch {
		case strings.HasPrefix(line, "Package ") && strings.Contains(line, " Version"):
			inTable = true
			out.Line(sdk.Squeeze(line))
		case sdk.Blank(line), isPipHint(line), inTable && sdk.Only(line, "- "):
		case inTable:
			out.Line(sdk.Squeeze(line))
		default:
			out.Line(line)
		}
	}
}
