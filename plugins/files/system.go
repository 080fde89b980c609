package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/pathlist"
	"github.com/wtk-project/wtk/sdk"
)

// ps removes the padding before the command, and hides kernel threads that are idle.
func ps(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	if len(lines) == 0 {
		return
	}
	titles := strings.Fields(lines[0])
	switch { // after `| grep` there is no heading
	case slices.Contains(titles, "PID"):
	case in.HasArg("aux", "auxww", "-aux"):
		titles = strings.Fields("USER PID %CPU %MEM VSZ RSS TTY STAT START TIME COMMAND")
	case in.HasArg("-ef"):
		titles = strings.Fields("UID PID PPID C STIME TTY TIME CMD")
	default:
		out.Unchanged()
		return
	}
	for _, line := range lines {
		columns, command := splitColumns(line, len(titles)-1)
		if !in.Partial && isIdleKernelThread(titles, columns, command) {
			out.Hide(1, "idle kernel threads")
			continue
		}
		if strings.Contains(command, `\_ `) { // the indent draws the forest
			command = command[1:]
		} else {
			command = strings.TrimLeft(command, " ")
		}
		out.Line(strings.Join(append(columns, command), " "))
	}
}

// splitColumns gives up to n words of line, and the rest as it is.
func splitColumns(line string, n int) (columns []string, rest string) {
	for rest = line; len(columns) < n; {
		field, after := nextField(rest)
		if after == "" {
			break
		}
		columns, rest = append(columns, field), after
	}
	return columns, rest
}

// isIdleKernelThread needs proof: a bracketed name, and either no memory or kthreadd as its parent.
func isIdleKernelThread(titles, columns []string, command string) bool {
	value := func(title string) string {
		if at := slices.Index(titles, title); at >= 0 && at < len(columns) {
			return columns[at]
		}
		return ""
	}
	return sdk.Scan(strings.TrimLeft(command, ` \_`), "[%w]") &&
		(value("VSZ") == "0" && value("%CPU") == "0.0" && sdk.HasPrefix(value("STAT"), "S", "I") || value("PPID") == "2" && value("C") == "0")
}

// df removes the padding from each row up to its percentage; the mount point may hold spaces.
func df(in sdk.Input, out *sdk.Output) {
	for i, line := range in.Lines() {
		if at := strings.Index(line, "% "); at >= 0 {
			line = sdk.Squeeze(line[:at]) + "% " + strings.TrimLeft(line[at+2:], " ")
		} else if i == 0 {
			line = sdk.Squeeze(line)
		}
		out.Line(line)
	}
}

// du names a folder once above the sizes of its entries.
func du(in sdk.Input, out *sdk.Output) {
	folderOf := func(line string) string {
		size, path, _ := strings.Cut(line, "\t")
		if folder, _ := pathlist.Split(path); size != "" && sdk.Digits(size[:1]) && len(folder) > len("./") {
			return folder
		}
		return ""
	}
	for lines := in.Lines(); len(lines) > 0; {
		folder, n := folderOf(lines[0]), 1
		for folder != "" && n < len(lines) && folderOf(lines[n]) == folder {
			n++
		}
		if n < minUnderFolder {
			out.Lines(lines[:n])
		} else {
			out.Line(folder)
			for _, line := range lines[:n] {
				out.Line(" ", strings.Replace(line, "\t"+folder, " ", 1))
			}
		}
		lines = lines[n:]
	}
}
