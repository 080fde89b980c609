package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/internal/blockplan"
	"github.com/wtk-project/wtk/sdk"
)

const (
	// placeSearch is how many lines below a failure's name are searched for its place.
	placeSearch = 40
	longestName = 200 // bytes
)

// A failure is a failing test or an error, and the line that names it.
type failure struct {
	line        int
	name, place string
}

// answerFailures lists the failures that are named only in the lines "from" to "to", counted from 0.
func answerFailures(in sdk.Input, out *sdk.Output) {
	mayFail := func(c blockplan.Command) bool {
		kind := printerOf(c).kind
		return kind == blockplan.Output || kind == blockplan.Picked
	}
	if !slices.ContainsFunc(blockplan.Commands(in.Options), mayFail) {
		return
	}
	from, _ := strconv.Atoi(in.Options["from"])
	to, _ := strconv.Atoi(in.Options["to"])
	for _, mentions := range sameFailures(findFailures(in.Lines())) {
		var name, place string
		for _, f := range mentions {
			if len(f.name) > len(name) {
				name = f.name
			}
			place = cmp.Or(place, f.place)
		}
		switch inView := func(f failure) bool { return f.line < from || f.line >= to }; {
		case slices.ContainsFunc(mentions, inView):
		case place != "" && in.Options["places"] == "true":
			out.Line(name, " at ", place)
		default:
			out.Line(name)
		}
	}
}

// sameFailures groups the mentions of each failure, such as its report and its line in a summary.
func sameFailures(failures []failure) (groups [][]failure) {
	index := map[string][]int{}
	for _, f := range failures {
		file, key := "", f.name
		if before, after, isNodeID := strings.Cut(f.name, ".py::"); isNodeID {
			file, key = before, strings.ReplaceAll(after, "::", ".")
		}
		at := slices.IndexFunc(index[key], func(n int) bool {
			first := groups[n][0]
			if file != "" {
				return len(groups[n]) == 1 && !strings.Contains(first.name, "::") || first.name == f.name
			}
			return first.place == f.place || first.place == "" || f.place == ""
		})
		if at >= 0 {
			groups[index[key][at]] = append(groups[index[key][at]], f)
			continue
		}
		const remembered = 8 // of one name, so that the search stays linear
		index[key], groups = append(index[key][max(len(index[key])-remembered, 0):], len(groups)), append(groups, []failure{f})
	}
	return groups
}

func findFailures(lines []string) (failures []failure) {
	for i, line := range lines {
		if name := failureName(line, lines[i+1:]); name != "" {
			failures = append(failures, failure{line: i, name: strings.ToValidUTF8(name[:min(len(name), longestName)], "")})
		}
	}
	for n := range failures {
		from, to := 0, len(lines)
		if n > 0 {
			from = failures[n-1].line + 1
		}
		if n+1 < len(failures) {
			to = failures[n+1].line
		}
		failures[n].place = placeOf(lines[from:to], failures[n].line-from, failures[n].name)
	}
	return failures
}

// failureName returns the name of the failure that line announces, or "". below holds the lines after it.
func failureName(line string, below []string) string {
	if prefix := taskPrefix(line); prefix != "" {
		if name := failureName(line[len(prefix):], below); name != "" {
			return strings.TrimSpace(prefix) + " " + name
		}
	}
	var name, more string
	text := strings.TrimSpace(line)
	if text == "" {
		return ""
	}
	for _, pattern := range namePatterns {
		if sdk.Scan(text, pattern, &name) && !sdk.HasPrefix(name, "Console", "Validation Warning") {
			return name
		}
	}
	switch {
	case sdk.Scan(text, "FAILED %w - %s", &name), sdk.Scan(text, "FAILED %w", &name), sdk.Scan(text, "ERROR %w - %s", &name):
		if sdk.Contains(name, "::", ".py") { // pytest
			return name
		}
	case text[0] == '_' && strings.HasSuffix(text, "___"):
		if name = strings.Trim(text, "_ "); !strings.HasPrefix(text, "_ _ ") {
			return name
		}
	case sdk.Scan(text, "%d) %s", nil, &name) && sdk.Indent(line) <= 2 && len(below) > 0 && !sdk.Scan(strings.TrimSpace(below[0]), "%d) %s"):
		if sdk.Scan(below[0], "       %s:", &more) { // Mocha gives the test below its suite
			return name + " " + strings.TrimSpace(more)
		}
		return name
	case isError(text):
		return text
	}
	return ""
}

var namePatterns = []string{
	"--- FAIL: %w%_", "--- FAIL: %w (%s", // Go
	"test %s ... FAILED", "---- %s stdout ----", "FAIL [%_%fs] %s", // Rust
	"● %s", "FAIL  %s", "✖ %s (%fms)", "(fail) %s", // Jest, Vitest, Node and Bun
	"not ok %s",                     // TAP
	"FAIL: %w (%s", "ERROR: %w (%s", // unittest
	"rspec ./%s", "Failed %w [%s]", "[  FAILED  ] %s", // RSpec, .NET and GoogleTest
	"[ERROR] %w -- Time elapsed: %s!", "[ERROR] %w  Time elapsed: %s!", // Maven
}

// isError accepts a compiler's or linter's error, a panic, and a test or task that Gradle or CTest reports as failed.
func isError(text string) bool {
	if sdk.HasPrefix(text, "panic: ", "error[", "fatal error: ", "e: file:") || strings.HasSuffix(text, " (Failed)") {
		return true
	}
	if strings.HasSuffix(text, " FAILED") {
		return sdk.Contains(text, " > ", "> Task ") || sdk.Scan(text, "%w FAILED")
	}
	place := firstPlace(text)
	return place != "" && (strings.HasPrefix(text, place) && (sdk.Contains(text, " error", "Error") || sdk.Scan(text, "%w.go:%d:%d: %s")) ||
		strings.HasPrefix(text, "[ERROR] "))
}

// placeOf finds the first place in the project at or below line at, or else the nearest above it.
func placeOf(lines []string, at int, name string) string {
	if firstPlace(name) != "" {
		return ""
	}
	for _, line := range lines[at:min(len(lines), at+placeSearch)] {
		if sdk.HasPrefix(line, "=== ", "--- PASS", "ok ", "FAIL\t") {
			break
		}
		if place := firstPlace(line); place != "" {
			return place
		}
	}
	if at > 0 && strings.Contains(lines[at], "--- FAIL") { // with -v, a Go test logs before its verdict
		return firstPlace(lines[at-1])
	}
	return ""
}

// firstPlace returns the first "file.ext:12" or "file.ext(12" in line that is not a library's, or "".
func firstPlace(line string) string {
	var file, number string
	if sdk.Scan(line, `%_File "%s", line %d%s`, &file, &number) {
		line = file + ":" + number
	}
	for i := 1; i+1 < len(line); i++ {
		if line[i] != ':' && line[i] != '(' || !isDigit(line[i+1]) {
			continue
		}
		file = line[strings.LastIndexAny(line[:i], " \t('\"[")+1 : i]
		dot := strings.LastIndexByte(file, '.')
		if dot > 0 && dot+1 < len(file) && len(file)-dot <= 6 && !isDigit(file[dot+1]) && !strings.Contains(file, "://") &&
			!sdk.Contains(file, "node_modules/", "site-packages/", "/rustc/", "/go/src/", "/lib/python", "/gems/") {
			if end := i + 1 + digits(line[i+1:]); line[i] == ':' {
				return line[i-len(file) : end]
			} else if closing := strings.IndexByte(line[end:], ')'); closing >= 0 && closing <= 5 {
				return line[i-len(file) : end+closing+1]
			}
		}
	}
	return ""
}

// troubleAt returns where line first speaks of an error, a failure or a warning, or -1.
func troubleAt(line string) int {
	for i := 0; i+4 <= len(line); i++ {
		var word string
		switch line[i] | 0x20 {
		case 'e':
			word = "error"
		case 'f':
			if word = "fail"; line[i+2]|0x20 == 't' {
				word = "fatal"
			}
		case 'w':
			word = "warn"
		case 'p':
			word = "panic"
		case 'x':
			word = "xception"
		default:
			continue
		}
		if line[i+1]|0x20 == word[1] && len(line)-i >= len(word) && strings.EqualFold(line[i:i+len(word)], word) {
			return i
		}
	}
	return -1
}

func reportsTrouble(line string) bool { return troubleAt(line) >= 0 }
