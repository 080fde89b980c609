package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// apt hides the steps of downloading and installing. The plan, each error and
// the step before any line that is not apt's own stay.
func apt(doc *sdk.Doc) {
	lines := doc.Lines()
	for i := 0; i < len(lines.Text); i++ {
		switch line := lines.Text[i]; {
		case line == "WARNING: apt does not have a stable CLI interface. Use with caution in scripts.":
			lines.At(i).Drop()
			dropIfBlank(lines, i-1)
			dropIfBlank(lines, i+1)
		case isAptProgress(line):
			lines.At(i).Drop()
		case isPackageHeading(line):
			i += packageList(lines.From(i)) - 1
		case isAptDownload(line):
			lines.At(i).Hide("downloads")
		case isDpkgStep(line) && !explainsNext(line, lines.Peek(i+1)) && !setsUpOneOf(line, doc.Args):
			lines.At(i).Hide("installation steps")
		}
	}
}

func isAptProgress(line string) bool {
	if !sdk.HasPrefix(line, "Rea", "Bui", "Cal", "Sol", "(Rea", "Extr", "\r") {
		return false
	}
	for frame := range strings.SplitSeq(line, "\r") {
		stage, state, found := strings.Cut(strings.TrimPrefix(frame, "("), "...")
		switch stage {
		case "Reading package lists", "Building dependency tree", "Reading state information", "Calculating upgrade",
			"Solving dependencies", "Reading database ":
		default:
			found = false
		}
		state = strings.TrimSpace(state)
		isFrame := found && (state == "" || state == "Done" || sdk.Scan(state, "%d%%") ||
			sdk.Scan(state, "%d files and directories currently installed.)"))
		if !isFrame && frame != "" && !sdk.Scan(frame, "Extracting templates from packages: %d%%") {
			return false
		}
	}
	return true
}

func isAptDownload(line string) bool {
	return sdk.Scan(line, "Get:%d %w:%s") || sdk.Scan(line, "Hit:%d %w:%s") ||
		sdk.Scan(line, "Need to get %s of archives.") || sdk.Scan(line, "Fetched %s in %s (%sB/s)")
}

func isDpkgStep(line string) bool {
	if strings.HasSuffix(line, " ...") {
		return sdk.Scan(line, "Unpacking %w (%s) ...") || sdk.Scan(line, "Setting up %w (%w) ...") ||
			sdk.Scan(line, "Preparing to unpack %w.deb ...") || sdk.Scan(line, "Processing triggers for %w (%w) ...") ||
			sdk.Scan(line, "Removing %w (%w) ...") || line == "Preconfiguring packages ..."
	}
	return sdk.Scan(line, "Selecting previously unselected package %w.") || sdk.Scan(line, "Adding debian:%w.pem") ||
		sdk.Scan(line, "update-alternatives: using %w to provide %w (%w) in auto mode") ||
		sdk.HasPrefix(line, "debconf: delaying package configuration, ", "debconf: unable to initialize frontend: ",
			"debconf: falling back to frontend: ", "debconf: (TERM is not set, ", "debconf: (No usable dialog-like ",
			"debconf: (Can't locate Term/ReadLine.pm ", "debconf: (This frontend requires a controlling tty")
}

// explainsNext reports whether step names the package whose scripts may have printed next.
func explainsNext(step, next string) bool {
	namesPackage := sdk.HasPrefix(step, "Setting up ", "Unpacking ", "Removing ", "Preparing to unpack ")
	return namesPackage && next != "" && !isDpkgStep(next) && !isAptProgress(next)
}

// setsUpOneOf reports whether line gives the version of a package that the command names.
func setsUpOneOf(line string, args []string) bool {
	rest, isSetUp := strings.CutPrefix(line, "Setting up ")
	end := strings.IndexAny(rest, ": ")
	return isSetUp && end > 0 && slices.Contains(args, rest[:end])
}

const alsoInstalled = "The following additional packages will be installed:"

func isPackageHeading(line string) bool {
	return strings.HasPrefix(line, "The following ") && strings.HasSuffix(line, ":") ||
		line == "Suggested packages:" || line == "Recommended packages:"
}

// packageList puts the names under a heading on one line, and returns the number of lines that it took.
func packageList(lines sdk.Span) int {
	n := 1
	for isPackageNames(lines.Peek(n)) {
		n++
	}
	switch heading, list := lines.Text[0], lines.Slice(0, n); {
	case n == 1:
	case heading == "Suggested packages:" || heading == "Recommended packages:":
		list.Hide("suggested packages")
	case heading == alsoInstalled && listsNewPackages(lines.From(n)):
		list.Hide("repeated package names")
	default:
		list.Rewrite(sdk.Squeeze(strings.Join(list.Text, " ")))
	}
	return n
}

func isPackageNames(line string) bool {
	return sdk.Indent(line) == 2 && !strings.Contains(line, ": ") &&
		sdk.Only(line, " abcdefghijklmnopqrstuvwxyz0123456789+-.:*|")
}

// listsNewPackages reports whether the lists that start lines include that of all new packages.
func listsNewPackages(lines sdk.Span) bool {
	for _, line := range lines.Text {
		if line == "The following NEW packages will be installed:" {
			return true
		}
		if line == alsoInstalled || !isPackageHeading(line) && !isPackageNames(line) {
			break
		}
	}
	return false
}
