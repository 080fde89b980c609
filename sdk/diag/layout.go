package diag

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// A recurrence is the entries that share a message and details.
type recurrence []entry

// groupByMessage also makes one entry of those that are in the same place too.
func groupByMessage(entries []entry) []recurrence {
	var groups []recurrence
	index := map[[2]string]int{}
	for i, e := range entries {
		key := [2]string{e.Message, e.details}
		if at, seen := index[key]; seen {
			groups[at] = append(groups[at], e)
		} else {
			index[key], groups = len(groups), append(groups, entries[i:i+1:i+1])
		}
	}
	for i, group := range groups {
		if len(group) > 1 {
			groups[i] = group.countRepeats()
		}
	}
	return groups
}

func (r recurrence) countRepeats() recurrence {
	distinct, index := r[:0], map[[2]string]int{}
	for _, e := range r {
		place := [2]string{e.File, e.Position}
		if at, seen := index[place]; seen {
			distinct[at].times++
		} else {
			index[place], distinct = len(distinct), append(distinct, e)
		}
	}
	return distinct
}

// byFile splits the recurrence into one for each file.
func (r recurrence) byFile() []recurrence {
	first := r[0].File
	if !slices.ContainsFunc(r, func(e entry) bool { return e.File != first }) {
		return []recurrence{r}
	}
	var parts []recurrence
	index := map[string]int{}
	for _, e := range r {
		at, seen := index[e.File]
		if !seen {
			at, index[e.File] = len(parts), len(parts)
			parts = append(parts, nil)
		}
		parts[at] = append(parts[at], e)
	}
	return parts
}

// writeGroups writes each file's own messages, and each message that is shorter
// given once for several files, in the order in which they first appeared.
func writeGroups(text *strings.Builder, groups []recurrence) {
	type section struct {
		parts      []recurrence
		oneMessage bool
	}
	var sections []section
	ofFile := map[string]int{}
	for _, group := range groups {
		parts := group.byFile()
		if worthSharing(parts) {
			sections = append(sections, section{parts, true})
			continue
		}
		for _, part := range parts {
			file := part[0].File
			at, seen := ofFile[file]
			if !seen {
				at, ofFile[file] = len(sections), len(sections)
				sections = append(sections, section{})
			}
			sections[at].parts = append(sections[at].parts, part)
		}
	}
	byOrder := func(a, b recurrence) int { return a[0].order - b[0].order }
	for _, s := range sections {
		slices.SortFunc(s.parts, byOrder)
	}
	slices.SortFunc(sections, func(a, b section) int { return byOrder(a.parts[0], b.parts[0]) })
	for _, s := range sections {
		if s.oneMessage {
			writeMessage(text, s.parts)
		} else {
			writeFile(text, s.parts)
		}
	}
}

// worthSharing reports whether the repeats of a message are longer than the names of its files, which may then recur.
func worthSharing(parts []recurrence) bool {
	first := parts[0][0]
	saved := (len(parts) - 1) * (len(first.Message) + len(first.details))
	for _, part := range parts[1:] {
		saved -= len(part[0].File)
	}
	const manyFiles = 4 // most of so many have no other message, and are named once either way
	const perFile = 16  // bytes that a line of its own is worth
	return len(parts) >= manyFiles || saved > len(first.File)+len(parts)*perFile
}

func writeMessage(text *strings.Builder, files []recurrence) {
	first := files[0][0]
	write(text, first.Message, "\n")
	for _, file := range files {
		write(text, " in ", file[0].File, ":")
		file.writePositions(text)
		text.WriteByte('\n')
	}
	if first.details != "" {
		write(text, first.details[1:], "\n")
	}
}

func writeFile(text *strings.Builder, messages []recurrence) {
	write(text, messages[0][0].File, ":")
	if len(messages) > 1 {
		text.WriteByte('\n')
	}
	for _, message := range messages {
		message.writePositions(text)
		if len(messages) == 1 || !sdk.Contains(message[0].Position, ":") { // a bare number would read as a count
			text.WriteByte(':')
		}
		write(text, " ", message[0].Message, message[0].details, "\n")
	}
}

func (r recurrence) writePositions(text *strings.Builder) {
	for i, e := range r {
		if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(e.Position)
		if e.times > 1 {
			write(text, " (", strconv.Itoa(e.times), " times)")
		}
	}
}

// writeSharedFolder names once the absolute folder that many files are in, and cuts it from their paths.
func writeSharedFolder(text *strings.Builder, entries []entry) {
	const minSaved = 80 // bytes
	folder, files := entries[0].File, 1
	if !sdk.HasPrefix(folder, "/") {
		return
	}
	folder = folder[:strings.LastIndexByte(folder, '/')+1]
	for i, e := range entries[1:] {
		for folder != "" && !sdk.HasPrefix(e.File, folder) {
			folder = folder[:strings.LastIndexByte(folder[:len(folder)-1], '/')+1]
		}
		if e.File != entries[i].File {
			files++
		}
	}
	if (files-1)*(len(folder)-1) < minSaved {
		return
	}
	write(text, "In ", folder, ":\n")
	for i := range entries {
		entries[i].File = entries[i].File[len(folder):]
	}
}

func write(text *strings.Builder, parts ...string) {
	for _, part := range parts {
		text.WriteString(part)
	}
}
