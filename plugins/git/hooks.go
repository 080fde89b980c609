package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// hooks condenses the lists of tasks that lint-staged and pre-commit print. A task
// that failed or never finished stays, and so does all that a task printed.
func hooks(doc *sdk.Doc) {
	lines := doc.Lines()
	running := map[string][]int{} // by title, the lines of the tasks that have started
	finish := func(title string) bool {
		starts := running[title]
		if len(starts) > 0 {
			lines.At(starts[0]).Hide(hookSteps)
			running[title] = starts[1:]
		}
		return len(starts) > 0
	}
	for i, line := range lines.Text {
		state, title, _ := strings.Cut(line, "] ")
		switch state {
		case "[STARTED":
			running[title] = append(running[title], i)
		case "[COMPLETED":
			if strings.HasPrefix(title, "Backed up original state") { // it names the stash to recover from
				finish("Backing up original state...")
			} else if finish(title) && !strings.HasPrefix(title, "Reverting ") {
				lines.At(i).Hide(hookSteps)
			}
		case "[SKIPPED":
			if glob, ok := strings.CutSuffix(title, " — no files"); ok && finish(glob+" — 0 files") {
				lines.At(i).Hide(hookSteps)
			} else if title == "Skipped because of errors from tasks." {
				finish("Applying modifications from tasks...")
			}
		case "[FAILED":
			if at := strings.LastIndex(title, " ["); line == lines.Peek(i-1) {
				lines.At(i).Merge()
			} else if at > 0 {
				finish(title[:at])
			}
		default:
			preCommitResult(lines, i)
		}
	}
}

const hookSteps = "hook steps"

// preCommitResult takes the dots out of "check yaml......Passed", and hides a hook that had nothing to do.
func preCommitResult(lines sdk.Span, i int) {
	line := lines.Text[i]
	if !strings.HasSuffix(line, "ed") {
		return
	}
	name, result, found := strings.Cut(line, "...")
	result = strings.TrimLeft(result, ".")
	hasDetails := strings.HasPrefix(lines.Peek(i+1), "- hook id: ")
	switch {
	case !found:
	case result == "(no files to check)Skipped" && !hasDetails:
		lines.At(i).Hide("hooks with no files to check")
	case result == "Passed", result == "Failed", result == "Skipped":
		lines.At(i).Rewrite(name + ": " + result)
	}
}
