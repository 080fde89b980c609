package main

import (
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/patch"
	"github.com/wtk-project/wtk/plugins/internal/pathlist"
	"github.com/wtk-project/wtk/sdk"
)

// update serves the commands that change state. Their outcome stays in git's
// words, and so does whatever a hook or the server printed.
func update(in sdk.Input, out *sdk.Output) {
	var kept []string
	inAdvice, rejected := false, strings.Contains(in.Text, "[rejected]")
	for _, line := range in.Lines() {
		for frame := range strings.SplitSeq(line, "\r") {
			inAdvice = strings.HasPrefix(frame, "hint:") && (inAdvice && !strings.HasPrefix(frame, "hint: The '") || isStockAdvice(frame, rejected))
			if inAdvice || isTransferProgress(frame) || len(frame) < len(line) && sdk.Blank(frame) || strings.TrimSpace(frame) == "remote:" {
				continue
			}
			if ref, ok := shortRefUpdate(frame); ok {
				frame = ref
			} else if strings.HasPrefix(frame, "remote: ") {
				frame = strings.TrimRight(frame, " ")
			}
			kept = append(kept, frame)
		}
	}
	for len(kept) > 0 {
		if n := writeModes(kept, out); n > 0 {
			kept = kept[n:]
		} else {
			kept = patch.Plain(kept, out)
		}
	}
}

// writeModes names once the "create mode 100644" or "delete mode 100644" of
// many files in a row, and gives their number.
func writeModes(lines []string, out *sdk.Output) int {
	const lead, many = len(" create mode 100644 "), 8
	if !sdk.Scan(lines[0], " create mode %d %s") && !sdk.Scan(lines[0], " delete mode %d %s") || len(lines[0]) <= lead {
		return 0
	}
	var paths []string
	for _, line := range lines {
		path, same := strings.CutPrefix(line, lines[0][:lead])
		if !same {
			break
		}
		paths = append(paths, path)
	}
	if len(paths) < many {
		return 0
	}
	out.Line(lines[0][:lead-1], ":")
	for _, folder := range pathlist.Group(paths) {
		out.Line("  ", folder)
	}
	return len(paths)
}

// isStockAdvice spots the first line of advice that only spells out an error printed beside it.
func isStockAdvice(line string, rejected bool) bool {
	line = strings.TrimPrefix(line, "hint: ")
	return rejected && strings.HasPrefix(line, "Updates were rejected because ") || sdk.HasPrefix(line,
		"You have divergent branches ", "Diverging branches can't be ",
		"Turn this message off ", "Disable this message ", "You can disable this warning ", "Fix them up in the work tree")
}

func isTransferProgress(line string) bool {
	line = strings.TrimRight(strings.TrimPrefix(line, "remote: "), " ")
	if stage, meter, found := strings.Cut(line, ": "); found {
		switch stage {
		case "Enumerating objects", "Counting objects", "Compressing objects", "Writing objects", "Receiving objects",
			"Unpacking objects", "Resolving deltas", "Updating files", "Checking connectivity", "Finding sources":
			return sdk.Scan(meter, "%_%d") || sdk.Scan(meter, "%_%d%s, done.") || sdk.Scan(meter, "%_%d%% (%d/%d)") ||
				sdk.Scan(meter, "%_%d%% (%d/%d), %s/s") || sdk.Scan(meter, "%_%d%% (%d/%d), completed with %d local %w.")
		}
	}
	return sdk.Scan(line, "Rebasing (%d/%d)") || sdk.Scan(line, "Delta compression using up to %d threads") || sdk.Scan(line, "Total %d (delta %d), reused %d (delta %d)%s")
}

// shortRefUpdate unpads a row of the table of refs, and names a fetched branch once.
func shortRefUpdate(line string) (string, bool) {
	if len(line) < 4 || line[0] != ' ' || line[2] != ' ' || !strings.Contains(" +-*!=t", line[1:2]) {
		return "", false
	}
	var summary, from, to, reason string
	if sdk.Scan(line[3:], "[%s] %_%w %_-> %s", &summary, &from, &to) {
		summary = "[" + summary + "]"
	} else if !sdk.Scan(line[3:], "%w %_%w %_-> %s", &summary, &from, &to) || !sdk.Scan(summary, "%x..%w") {
		return "", false
	}
	if to, reason, _ = strings.Cut(to, " "); reason != "" {
		reason = " " + strings.TrimSpace(reason)
	}
	if to != "origin/"+from && (summary != "[new tag]" || to != from) {
		to = from + " -> " + to
	}
	return strings.TrimLeft(line[1:3], " ") + summary + " " + to + reason, true
}
