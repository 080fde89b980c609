package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// ghRun condenses the summary of a workflow run and, with --log, its log. Each
// line of a log repeats its job and step; they become a heading.
func ghRun(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	log := runLog{out: out}
	for i, line := range lines {
		if place, text, ok := splitRunLogLine(line); ok {
			_, next, _ := splitRunLogLine(at(lines, i+1))
			log.write(place, text, next)
		} else if strings.HasPrefix(line, "  ✓ ") && !in.HasArg("-v", "--verbose") {
			out.Hide(1, "passing steps")
		} else if line != "" && !sdk.HasPrefix(line, "To see what failed, try: ", "For more information about a job, try: ", "For more information about the job, try: ") {
			out.Line(line)
		}
	}
}

// splitRunLogLine reads "JOB<tab>STEP<tab>TIME TEXT".
func splitRunLogLine(line string) (place, text string, ok bool) {
	_, rest, _ := strings.Cut(line, "\t")
	_, rest, ok = strings.Cut(rest, "\t")
	stamp, text, _ := strings.Cut(strings.TrimPrefix(rest, "\ufeff"), " ")
	if !ok || !sdk.Scan(stamp, "%d-%d-%dT%d:%d:%fZ") {
		return "", "", false
	}
	return line[:len(line)-len(rest)-1], withoutCaretColour(text), true
}

// withoutCaretColour removes the colour codes that gh has made printable as ^[[36;1m.
func withoutCaretColour(text string) string {
	if !strings.Contains(text, "^[[") {
		return text
	}
	return strings.ReplaceAll(sdk.StripANSI(strings.ReplaceAll(text, "^[[", "\x1b[")), "\x1b", "^[")
}

type runLog struct {
	out      *sdk.Output
	place    string // the job and step of the last heading
	previous string
	inInit   bool // git init has printed only its advice on branch names so far
}

func (l *runLog) write(place, text, next string) {
	echo := strings.HasPrefix(l.previous, "##[group]Run ") && l.previous[len("##[group]Run "):] == text
	l.previous = text
	l.inInit = strings.HasPrefix(text, "[command]/usr/bin/git init ") || l.inInit && strings.HasPrefix(text, "hint:")
	switch {
	case sdk.Blank(text), text == "##[endgroup]", echo:
	case (l.inInit || runnerRoutine(text)) && !sdk.HasPrefix(next, "##[error]", "fatal: ", "error: "):
		l.out.Hide(1, "runner setup")
	default:
		if place != l.place {
			l.place = place
			l.out.Line("== ", strings.Replace(place, "\t", " / ", 1))
		}
		l.out.Hide(1, "timestamps")
		l.out.Line(strings.TrimPrefix(text, "##[group]"))
	}
}

// runnerRoutine recognises what the runner and actions/checkout print in every job.
func runnerRoutine(text string) bool {
	if group, ok := strings.CutPrefix(text, "##[group]"); ok {
		return sdk.HasPrefix(group, "Getting Git version info", "Initializing the repository", "Disabling automatic garbage collection",
			"Setting up auth", "Determining the checkout info")
	}
	if command, ok := strings.CutPrefix(text, "[command]/usr/bin/git "); ok {
		return sdk.HasPrefix(command, "version", "config ", "init ", "submodule foreach ", "sparse-checkout disable")
	}
	return sdk.HasPrefix(text, "Prepare workflow directory", "Prepare all required actions", "Getting action download info",
		"Download action repository '", "Complete job name: ", "Included Software: https://", "Image Release: https://",
		"Temporarily overriding HOME=", "Adding repository directory to the temporary git global config",
		"Initialized empty Git repository in /home/runner/", "Post job cleanup.", "Cleaning up orphan processes")
}
