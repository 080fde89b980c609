package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
	"github.com/wtk-project/wtk/sdk/trace"
)

// writeFailure condenses a test's traceback, and keeps what the test printed.
func writeFailure(lines []string, out *sdk.Output) {
	end := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(ruledTitle(line, "-"), "Captured ") })
	if end < 0 {
		end = len(lines)
	}
	for rest := lines[:end]; len(rest) > 0; {
		size := slices.IndexFunc(rest, endsEntry) + 1
		if size == 0 {
			size = len(rest)
		}
		writeEntry(rest[:size], out)
		rest = rest[size:]
	}
	for _, line := range lines[end:] {
		if title := ruledTitle(line, "-"); title != "" {
			line = "-- " + title + " --"
		}
		out.Line(line)
	}
}

// writeEntry writes one entry of the long style (arguments, source, errors,
// place), or a run of frames of the short style (place, source). Of a
// library's frames only the place that raised the error stays: under tox, the
// project itself is installed as a library.
func writeEntry(lines []string, out *sdk.Output) {
	file, short := parsePlace(lines[len(lines)-1])
	library := file != "" && !short && trace.LibraryPath(file)
	for i := 0; i < len(lines); {
		line, rest := lines[i], lines[i+1:]
		size := 1
		file, short := parsePlace(line)
		switch {
		case isErrorLine(line):
			size = writeErrors(lines[i:], out)
		case sdk.Blank(line), diag.IsCaretLine(line), isSeparator(line), isTracebackHint(line):
		case short && trace.LibraryPath(file):
			size += statementSize(rest)
			if raises(lines[i+size:]) {
				out.Line(line)
				out.Hide(size-1, trace.Hidden)
			} else {
				out.Hide(size, trace.Hidden)
			}
		case startsFunction(line):
			size = writeLeadIn(lines[i:], out)
		case library && strings.HasPrefix(line, ">   "):
			size += statementSize(rest)
			out.Hide(size, trace.Hidden)
		case library && (file != "" && !slices.ContainsFunc(lines, isErrorLine) || sdk.Scan(line, "%w %_= %s")):
			out.Hide(1, trace.Hidden)
		case strings.HasPrefix(line, ">   "):
			out.Line("> ", strings.TrimSpace(line[1:]))
		case isBareSelf(line), sdk.Scan(line, "[gw%d] %w -- Python %s"):
			out.Hide(1, sourceLines)
		default:
			out.Line(strings.TrimRight(line, " "))
		}
		i += size
	}
}

// writeLeadIn hides a function's source down to the statement that failed. If
// no such statement follows, it keeps the lines.
func writeLeadIn(lines []string, out *sdk.Output) (size int) {
	for size < len(lines) && (strings.HasPrefix(lines[size], "    ") || lines[size] == "") {
		size++
	}
	if size < len(lines) && strings.HasPrefix(lines[size], ">   ") {
		out.Hide(size, sourceLines)
	} else {
		writeFilled(lines[:size], out)
	}
	return size
}

// writeErrors moves a run of E lines left as one, so that the marks in a diff stay in place.
func writeErrors(lines []string, out *sdk.Output) (size int) {
	margin := sdk.Indent(lines[0][1:])
	for ; size < len(lines) && isErrorLine(lines[size]); size++ {
		if text := lines[size][1:]; !sdk.Blank(text) {
			margin = min(margin, sdk.Indent(text))
		}
	}
	for _, line := range lines[:size] {
		text := strings.TrimSpace(line[1:])
		blankContext := text == "" && len(line) >= len("E")+margin+len("    ") // an empty line of a compared value
		if blankContext || text != "" && text != "Use -v to get more diff" && text != "Use -v to get the full diff" {
			out.Line("E ", line[1+margin:])
		}
	}
	return size
}

// parsePlace reads "file:12: in function", which is short, and "file:12: " with or without an exception's name.
func parsePlace(line string) (file string, short bool) {
	if line == "" || line[0] == ' ' || line[0] == '>' || isErrorLine(line) {
		return "", false
	}
	place, after, _ := strings.Cut(line+" ", ": ")
	d, ok := diag.ParsePlace(place)
	after, short = strings.CutPrefix(strings.TrimSpace(after), "in ")
	if !ok || len(place) > len(line) || strings.Contains(after, " ") {
		return "", false
	}
	return d.File, short
}

func endsEntry(line string) bool {
	file, short := parsePlace(line)
	return file != "" && !short || isSeparator(line)
}

// raises reports whether lines start with an error that does not name a place of its own, as a syntax error does.
func raises(lines []string) bool {
	return len(lines) > 0 && isErrorLine(lines[0]) && !sdk.Scan(lines[0], `E%_File "%s", line %d`)
}

// statementSize counts the indented lines that start lines.
func statementSize(lines []string) int {
	size := 0
	for size < len(lines) && strings.HasPrefix(lines[size], "    ") {
		size++
	}
	return size
}

func isErrorLine(line string) bool { return strings.HasPrefix(line, "E   ") || line == "E" }

func isSeparator(line string) bool { return strings.HasPrefix(line, "_ _ _ ") && sdk.Only(line, "_ ") }

func startsFunction(line string) bool {
	return strings.HasPrefix(line, "    ") && sdk.HasPrefix(line[sdk.Indent(line):], "def ", "async def ", "@")
}

// isBareSelf recognises an argument line that holds only an address.
func isBareSelf(line string) bool { return sdk.Scan(line, "self = <%w object at 0x%x>") }

func isTracebackHint(line string) bool {
	return line == "Hint: make sure your test modules/packages have valid Python names." || line == "Traceback:" ||
		line == ">       use 'pytest --fixtures [testpath]' for help on them."
}
