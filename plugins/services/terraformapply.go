package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// applySteps holds, by a resource's address, the lines that say that work on it is under way.
type applySteps map[string]struct{ start, latest sdk.Span }

// track removes each report of work once a later one supersedes it, so that only what never
// finished is shown as under way. It reports whether line is such a report.
func (steps applySteps) track(line sdk.Span) bool {
	text := line.Text[0]
	for _, marker := range []string{": Creat", ": Modif", ": Destr", ": Still ", ": Import"} {
		if at := strings.Index(text, marker); at > 0 {
			return steps.advance(text[:at], text[at+len(": "):], line)
		}
	}
	return false
}

func (steps applySteps) advance(address, event string, line sdk.Span) bool {
	step := steps[address]
	switch {
	case sdk.HasPrefix(event, "Creating...", "Modifying...", "Destroying...", "Importing..."):
		step.start, step.latest = line, sdk.Span{}
	case sdk.Scan(event, "Still %w... [%s elapsed]"):
		step.latest.Drop()
		step.latest = line
	case sdk.Scan(event, "%w complete%s"):
		step.latest.Drop()
		// A replacement can create and destroy one address at once, so the verbs must agree.
		if start := step.start.Peek(0); strings.HasPrefix(start, address+": "+event[:len("Creat")]) {
			step.start.Hide("starts of finished steps")
		}
		step.start, step.latest = sdk.Span{}, sdk.Span{}
	default:
		return false
	}
	steps[address] = step
	return true
}
