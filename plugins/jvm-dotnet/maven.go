package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

var mavenBoilerplate = map[string]bool{
	"[INFO]": true, "[WARNING]": true, "[ERROR]": true,
	"[INFO] Scanning for projects...": true,
	"[INFO]  T E S T S":               true,
	"[INFO] Results:":                 true,
	"[ERROR] -> [Help 1]":             true,
	"[ERROR] To see the full stack trace of the errors, re-run Maven with the -e switch.":                         true,
	"[ERROR] Re-run Maven using the -X switch to enable full debug logging.":                                      true,
	"[ERROR] For more information about the errors and possible solutions, please read the following articles:":   true,
	"[ERROR] Please refer to dump files (if any exist) [date].dump, [date]-jvmRun[N].dump and [date].dumpstream.": true,
}

func maven(in sdk.Input, out *sdk.Output) {
	lines := withoutRepeats(trace.Fold(in.Lines(), out), func(line string) string {
		return strings.TrimSpace(strings.TrimPrefix(line, "[ERROR] "))
	})
	for i, line := range lines {
		info, isInfo := strings.CutPrefix(line, "[INFO] ")
		switch {
		case sdk.Blank(line), mavenBoilerplate[strings.TrimRight(line, " ")], isInfo && sdk.Only(info, "-"):
		case sdk.Scan(line, "[ERROR] [Help %d] http%w"):
		case isInfo && strings.HasPrefix(info, "Download") && sdk.Scan(info, "Download%w from %w: %s"):
			out.Hide(1, "downloads")
		case !isInfo:
			out.Line(line)
		case isPassingSuite(info), i+1 < len(lines) && passesAtOnce(info, lines[i+1]):
			out.Hide(1, "passing tests")
		case isMavenStep(info) && (i+1 == len(lines) || !isPluginsOwnOutput(lines[i+1])):
			out.Hide(1, "build steps")
		default:
			out.Line(withoutLeader(line))
		}
	}
}

// isPassingSuite tells a class's result from the total, which gives no time.
func isPassingSuite(info string) bool {
	return sdk.Scan(info, "Tests run: %d, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: %s")
}

// passesAtOnce is false for a class that prints, fails, hangs or crashes, so that its name stays.
func passesAtOnce(info, next string) bool {
	class, running := strings.CutPrefix(info, "Running ")
	return running && strings.HasSuffix(next, "- in "+class) && isPassingSuite(strings.TrimPrefix(next, "[INFO] "))
}

// isPluginsOwnOutput reports whether line is not from Maven's log, and so needs the step above it.
func isPluginsOwnOutput(line string) bool { return line != "" && line[0] != '[' }

var mavenSteps = []string{
	"--- %w (%w) @ %w ---",
	"-%s< %w >%s-",
	"-%s[ %w ]%s-",
	"Reactor Build Order:",
	"%w %_[jar]", "%w %_[pom]", "%w %_[war]",
	"skip non existing resourceDirectory %s",
	"Copying %d resource%s",
	"Changes detected - recompiling the module!",
	"Compiling %d source file%s",
	"Finished at: %w",
}

func isMavenStep(info string) bool {
	for _, pattern := range mavenSteps {
		if sdk.Scan(info, pattern) {
			return true
		}
	}
	return false
}

// withoutLeader cuts the row of dots between a module and its result.
func withoutLeader(line string) string {
	module, rest, found := strings.Cut(line, " ....")
	if result := strings.TrimLeft(rest, "."); found && sdk.HasPrefix(result, " SUCCESS", " FAILURE", " SKIPPED") {
		return module + result
	}
	return line
}
