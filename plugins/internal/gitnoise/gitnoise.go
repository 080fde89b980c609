// Package gitnoise recognises git's progress meters and stock advice, which
// also turn up in the logs of CI jobs.
package gitnoise

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// IsProgress reports whether line is a frame of the meter of a transfer, a checkout or a rebase.
func IsProgress(line string) bool {
	if line == "" || line[0] != 'r' && (line[0] < 'C' || line[0] > 'W') { // no meter starts so
		return false
	}
	line = strings.TrimRight(strings.TrimPrefix(line, "remote: "), " ")
	if stage, meter, found := strings.Cut(line, ": "); found {
		switch stage {
		case "Enumerating objects", "Counting objects", "Compressing objects", "Writing objects", "Receiving objects",
			"Unpacking objects", "Resolving deltas", "Updating files", "Checking connectivity", "Finding sources":
			return isMeter(meter)
		}
	}
	return sdk.Scan(line, "Rebasing (%d/%d)") || sdk.Scan(line, "Delta compression using up to %d threads") ||
		sdk.Scan(line, "Total %d (delta %d), reused %d (delta %d)%s")
}

func isMeter(text string) bool {
	return sdk.Scan(text, "%_%d%% (%d/%d)") || sdk.Scan(text, "%_%d%% (%d/%d), %s/s") || sdk.Scan(text, "%_%d") ||
		sdk.Scan(text, "%_%d%s, done.") || sdk.Scan(text, "%_%d%% (%d/%d), completed with %d local %w.")
}

// detachedHead is the advice that follows "Note: switching to".
var detachedHead = []string{
	"",
	"You are in 'detached HEAD' state. You can look around, make experimental",
	"changes and commit them, and you can discard any commits you make in this",
	"state without impacting any branches by switching back to a branch.",
	"If you want to create a new branch to retain commits you create, you may",
	"do so (now or later) by using -c with the switch command. Example:",
	"  git switch -c <new-branch-name>",
	"Or undo this operation with:",
	"  git switch -",
	"Turn off this advice by setting config variable advice.detachedHead to false",
}

// DropAdvice drops the advice on naming a new repository's branch, or on a detached
// HEAD, if one starts lines. It returns the number of lines that it has read.
func DropAdvice(lines sdk.Span) int {
	n := 0
	switch first := lines.Text[0]; {
	case first == "" || first[0] != 'h' && first[0] != 'N':
	case strings.HasPrefix(first, "hint: Using '") && strings.Contains(first, "as the name for the initial branch"):
		for strings.HasPrefix(lines.Peek(n), "hint:") {
			n++
		}
		lines.Slice(0, n).Drop()
	case strings.HasPrefix(first, "Note: switching to '") && lines.Peek(2) == detachedHead[1]:
		for n = 1; n < len(lines.Text) && slices.Contains(detachedHead, lines.Text[n]); {
			n++
		}
		lines.Slice(1, n).Drop()
		lines.At(0).Rewrite(strings.TrimSuffix(first, ".") + " (detached HEAD)")
	}
	return n
}
