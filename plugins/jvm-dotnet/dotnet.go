package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

func dotnet(in sdk.Input, out *sdk.Output) {
	seen := map[string]bool{} // MSBuild lists every diagnostic again at the end
	for _, line := range trace.Fold(in.Lines(), out) {
		switch {
		case sdk.Blank(line), line == "  Determining projects to restore...":
		case sdk.Scan(line, "A total of %d test files matched the specified pattern."):
		case strings.HasPrefix(line, "  Passed ") && strings.HasSuffix(line, "s]"):
			out.Hide(1, "passing tests")
		case sdk.Indent(line) == 0 && sdk.Contains(line, ": error ", ": warning "):
			if !seen[line] {
				seen[line] = true
				out.Line(withoutProject(line, out))
			}
		default:
			out.Line(line)
		}
	}
}

// withoutProject cuts the project that ends a diagnostic, if the file's path
// already leads through the project's folder.
func withoutProject(line string, out *sdk.Output) string {
	open := strings.LastIndex(line, " [")
	if open < 0 || !strings.HasSuffix(line, "proj]") {
		return line
	}
	project := line[open+len(" ["):]
	folder := project[:strings.LastIndexAny(project, `/\`)+1]
	if folder == "" || !strings.HasPrefix(line, folder) {
		return line
	}
	out.Hide(1, "project names")
	return line[:open]
}
