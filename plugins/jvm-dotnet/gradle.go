package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

func gradle(in sdk.Input, out *sdk.Output) {
	lines := hideExcerpts(trace.Fold(in.Lines(), out), out)
	lines = slices.DeleteFunc(withoutRepeats(withoutWelcome(lines), strings.TrimSpace), isGradleHint)
	kept := make([]string, 0, len(lines))
	for i, line := range lines {
		next := ""
		if i+1 < len(lines) {
			next = lines[i+1]
		}
		switch {
		case sdk.Blank(line), line == "* Try:" && next == "":
		case isQuietTask(line) && i+1 < len(lines) && (next == "" || strings.HasPrefix(next, "> Task :")):
			out.Hide(1, "tasks")
		case strings.HasSuffix(line, " PASSED") && sdk.Indent(line) == 0 && strings.Contains(line, " > "):
			out.Hide(1, "passing tests")
		default:
			kept = append(kept, line)
		}
	}
	writeByFile(kept, out)
}

func isQuietTask(line string) bool {
	task, ok := strings.CutPrefix(line, "> Task :")
	_, outcome, _ := strings.Cut(task, " ")
	return ok && slices.Contains([]string{"", "UP-TO-DATE", "NO-SOURCE", "FROM-CACHE", "SKIPPED"}, outcome)
}

func isGradleHint(line string) bool {
	return sdk.HasPrefix(line,
		"> Run with --scan ", "> Run with --stacktrace ", "> Run with --info ", "> Get more help at ",
		"> Check your code and dependencies to fix the compilation error(s)",
		"Starting a Gradle Daemon (subsequent builds will be faster)",
		"[Incubating] Problems report is available at: ",
		"Consider enabling configuration cache to speed up this build: ")
}

// withoutWelcome drops the release notes that a new version prints once.
func withoutWelcome(lines []string) []string {
	start := slices.IndexFunc(lines, func(line string) bool { return sdk.Scan(line, "Welcome to Gradle %w!") })
	if start < 0 {
		return lines
	}
	for end := start + 1; end < len(lines); end++ {
		switch line := lines[end]; {
		case strings.HasPrefix(line, "For more details see "):
			return slices.Delete(lines, start, end+1)
		case line != "" && !sdk.HasPrefix(line, "Here are the highlights of this release:", " - "):
			return lines
		}
	}
	return lines
}
