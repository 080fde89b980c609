package main

import (
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/gitnoise"
	"github.com/wtk-project/wtk/plugins/internal/patch"
	"github.com/wtk-project/wtk/plugins/internal/pathlist"
	"github.com/wtk-project/wtk/sdk"
)

// update serves the commands that change state. Their outcome stays in git's
// words, and so does whatever a hook or the server printed.
func update(doc *sdk.Doc) {
	lines := doc.Lines()
	inAdvice, rejected := false, strings.Contains(doc.Text, "[rejected]")
	for i := 0; i < len(lines.Text); i++ {
		if n := gitnoise.DropAdvice(lines.From(i)); n > 0 {
			i += n - 1
			continue
		}
		line := lines.Text[i]
		goesOn := inAdvice && !strings.HasPrefix(line, "hint: The '")
		if inAdvice = strings.HasPrefix(line, "hint:") && (goesOn || isStockAdvice(line, rejected)); inAdvice {
			lines.At(i).Drop()
		} else {
			dropTransferProgress(lines.At(i))
		}
	}
	lines = doc.Lines()
	for i := 0; i < len(lines.Text); {
		if n := groupModes(lines.From(i)); n > 0 {
			i += n
			continue
		}
		if announcesConflict(lines.Text[i], lines.Peek(i+1)) {
			lines.At(i).Drop()
		}
		i += patch.Stat(lines.From(i))
	}
	if strings.Contains(doc.Text, `(use "git `) { // stash pop, cherry-pick and a commit of nothing end with a status
		editStatus(doc.Lines())
	}
}

// dropTransferProgress takes the meter's frames and the padding out of one line.
func dropTransferProgress(line sdk.Span) {
	text := line.Text[0]
	if strings.IndexByte(text, '\r') < 0 {
		if short, isNoise := shortFrame(text); isNoise {
			line.Drop()
		} else if len(short) < len(text) {
			line.Rewrite(short)
		}
		return
	}
	var kept, noise []string
	for frame := range strings.SplitSeq(text, "\r") {
		if short, isNoise := shortFrame(frame); isNoise || sdk.Blank(frame) {
			noise = append(noise, frame)
		} else {
			kept = append(kept, short)
		}
	}
	if len(kept) == 0 {
		line.Drop()
	} else {
		line.Rewrite(strings.Join(kept, "\n"), noise...)
	}
}

// shortFrame returns a line or a frame of one without its padding, or reports that it is noise.
func shortFrame(frame string) (short string, isNoise bool) {
	if ref, ok := shortRefUpdate(frame); ok {
		return ref, false
	}
	if strings.HasPrefix(frame, "remote:") {
		frame = strings.TrimRight(frame, " ")
	}
	return frame, frame == "remote:" || gitnoise.IsProgress(frame)
}

// announcesConflict reports whether line says that git is merging the file whose conflict next reports.
func announcesConflict(line, next string) bool {
	path, ok := strings.CutPrefix(line, "Auto-merging ")
	return ok && strings.HasPrefix(next, "CONFLICT (") && strings.HasSuffix(next, " in "+path)
}

// groupModes names once the "create mode 100644" or "delete mode 100644" of
// many files in a row, and returns their number.
func groupModes(lines sdk.Span) int {
	const lead, many = len(" create mode 100644 "), 8
	first := lines.Text[0]
	if !sdk.Scan(first, " create mode %d %s") && !sdk.Scan(first, " delete mode %d %s") || len(first) <= lead {
		return 0
	}
	var paths []string
	for _, line := range lines.Text {
		path, same := strings.CutPrefix(line, first[:lead])
		if !same {
			break
		}
		paths = append(paths, path)
	}
	if len(paths) < many {
		return 0
	}
	lines.Slice(0, len(paths)).Rewrite(first[:lead-1] + ":\n  " + strings.Join(pathlist.Group(paths), "\n  "))
	return len(paths)
}

// isStockAdvice spots the first line of advice that only spells out an error printed beside it,
// or the ways to give up on a conflict.
func isStockAdvice(line string, rejected bool) bool {
	line = strings.TrimPrefix(line, "hint: ")
	return rejected && strings.HasPrefix(line, "Updates were rejected because ") || sdk.HasPrefix(line,
		"You have divergent branches ", "Diverging branches can't be ",
		"Turn this message off ", "Disable this message ", "You can disable this warning ",
		"Fix them up in the work tree", "You can instead skip this commit")
}

// shortRefUpdate unpads a row of the table of refs, and names a fetched branch once.
func shortRefUpdate(line string) (string, bool) {
	if len(line) < 4 || line[0] != ' ' || line[2] != ' ' || !strings.Contains(" +-*!=t", line[1:2]) {
		return "", false
	}
	refs, to, isUpdate := strings.Cut(line[3:], " -> ")
	refs = strings.TrimRight(refs, " ")
	end := strings.LastIndexByte(refs, ' ')
	if !isUpdate || end <= 0 {
		return "", false
	}
	summary, from := strings.TrimRight(refs[:end], " "), refs[end+1:]
	if !sdk.Scan(summary, "[%s]") && !sdk.Scan(summary, "%x..%w") {
		return "", false
	}
	to, reason, _ := strings.Cut(to, " ")
	if reason != "" {
		reason = " " + strings.TrimSpace(reason)
	}
	if tracked, isRemote := strings.CutPrefix(to, "origin/"); tracked != from || !isRemote && summary != "[new tag]" {
		to = from + " -> " + to
	}
	return strings.TrimLeft(line[1:3], " ") + summary + " " + to + reason, true
}
