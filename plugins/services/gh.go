package main

import (
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/patch"
	"github.com/wtk-project/wtk/sdk"
)

// ghList shortens the time that ends each row to its date.
func ghList(in sdk.Input, out *sdk.Output) {
	for _, line := range in.Lines() {
		last := line[strings.LastIndexByte(line, '\t')+1:]
		if last != line && sdk.Scan(last, "%d-%d-%dT%d:%d:%dZ") {
			line = line[:strings.LastIndexByte(line, 'T')]
			out.Hide(1, "times of day")
		}
		out.Line(line)
	}
}

// ghChecks keeps the name and result of every check, and the link of each that needs a look.
func ghChecks(in sdk.Input, out *sdk.Output) {
	for _, line := range in.Lines() {
		cells := strings.Split(line, "\t")
		if len(cells) == 5 && (cells[1] == "pass" || cells[1] == "skipping") && cells[3] != "" {
			line = strings.TrimRight(cells[0]+"\t"+cells[1]+"\t"+cells[4], "\t")
			out.Hide(1, "links of passed and skipped checks")
		}
		out.Line(line)
	}
}

func ghDiff(in sdk.Input, out *sdk.Output) {
	for lines := patch.Lines(in.Text); len(lines) > 0; {
		lines = patch.Step(lines, in.Args, out)
	}
}

// ghView drops the empty fields above a description or a comment, whose own text stays exact.
func ghView(in sdk.Input, out *sdk.Output) {
	lines := sdk.ExactLines(in.Text)
	inFields := false
	for i, line := range lines {
		switch {
		case i == 0 && strings.HasPrefix(line, "title:\t"), startsComment(lines[i:]):
			inFields = true
		case strings.TrimSpace(line) == "--":
			inFields = false
		case inFields && (sdk.Scan(line, "%w:\t") || line == "association:\tnone" || line == "edited:\tfalse" || line == "status:\tnone"):
			continue
		}
		out.Line(line)
	}
}

func startsComment(lines []string) bool {
	return strings.HasPrefix(lines[0], "author:\t") && strings.HasPrefix(at(lines, 1), "association:\t") && at(lines, 4) == "--"
}
