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
	placeSearch = 200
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
		index[key] = append(index[key][max(len(index[key])-remembered, 0):], len(groups))
		groups = append(groups, []failure{f})
	}
	return groups
}

func findFailures(lines []string) (failures []failure) {
	for i := range lines {
		if name := failureName(lines, i); name != "" {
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

// placeOf finds the first place in the project at or below line at, or else above it.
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
	place := ""
	if strings.Contains(lines[at], "--- FAIL") { // with -v, a Go test logs before its verdict
		for i := at - 1; i >= max(at-placeSearch, 0) && sdk.Indent(lines[i]) > 0; i-- {
			place = cmp.Or(firstPlace(lines[i]), place)
		}
	}
	return place
}

// libraryMarks appear in the paths of libraries and runtimes, and in addresses.
var libraryMarks = []string{
	"node_modules/", "site-packages/", "/lib/python", "/gems/", "/rustc/", "/.cargo/", "://",
	"/go/src/", "@v", "testing/testing.go", "_testmain.go", "runtime/",
}

// firstPlace returns the first "file.ext:12" or "file.ext(12" in line that is not a library's, or "".
func firstPlace(line string) string {
	var file, number string
	if sdk.Scan(line, `%_File "%s", line %d%s`, &file, &number) ||
		sdk.Scan(line, "%_at %s in %s:line %d", nil, &file, &number) {
		line = file + ":" + number
	}
	for i := 1; i+1 < len(line); i++ {
		if line[i] != ':' && line[i] != '(' || !isDigit(line[i+1]) {
			continue
		}
		file = line[strings.LastIndexAny(line[:i], " \t('\"[")+1 : i]
		dot := strings.LastIndexByte(file, '.')
		hasExtension := dot > 0 && dot+1 < len(file) && len(file)-dot <= 6 && !isDigit(file[dot+1])
		if hasExtension && !sdk.Contains(file, libraryMarks...) {
			if end := i + 1 + digits(line[i+1:]); line[i] == ':' {
				return line[i-len(file) : end]
			} else if closing := strings.IndexByte(line[end:], ')'); closing >= 0 && closing <= 5 {
				return line[i-len(file) : end+closing+1]
			}
		}
	}
	return ""
}
