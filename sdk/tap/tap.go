// Package tap condenses the Test Anything Protocol.
package tap

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/trace"
)

// Fold gives lines without the passing test points, their timings, their
// headings and the library frames of failures, and counts those in out. Failed,
// skipped and to-do points stay, as do comments and whatever is not TAP.
// Lines must be free of colour codes.
func Fold(lines []string, out *sdk.Output) []string {
	f := folder{out: out, kept: make([]string, 0, len(lines))}
	for _, line := range lines {
		f.read(line)
	}
	return f.kept
}

type folder struct {
	out     *sdk.Output
	kept    []string
	passed  bool // the last test point passed
	inYAML  bool
	depth   int  // the indent of the YAML block's keys
	inStack bool // the last key was "stack"
}

func (f *folder) read(line string) {
	text, indent := strings.TrimSpace(line), sdk.Indent(line)
	if f.inYAML && text != "" && indent > f.depth {
		f.value(line, text)
		return
	}
	switch {
	case text == "", sdk.Scan(text, "TAP version %d"):
	case text == "---" && indent > 0:
		f.inYAML, f.depth, f.inStack = true, indent, false
	case text == "..." && indent > 0:
		f.inYAML = false
	case f.inYAML && indent == f.depth:
		f.key(line, text)
	case strings.HasPrefix(text, "not ok"):
		f.passed, f.inYAML = false, false
		f.dropHeading(text, indent)
		f.kept = append(f.kept, line)
	case text == "ok" || strings.HasPrefix(text, "ok ") && len(text) > 3 && text[3] != ' ' && !strings.Contains(text, "\t"):
		f.passed, f.inYAML = true, false
		f.dropHeading(text, indent)
		if sdk.Contains(strings.ToLower(text), "# skip", "# todo") {
			f.kept = append(f.kept, line)
		} else {
			f.out.Hide(1, "passing tests")
		}
	case indent > 0 && sdk.Scan(text, "1..%d"): // a subtest's plan
	default:
		f.kept = append(f.kept, line)
	}
}

// dropHeading removes a heading that has nothing but the point itself under it.
func (f *folder) dropHeading(point string, indent int) {
	if len(f.kept) == 0 {
		return
	}
	last := f.kept[len(f.kept)-1]
	name, found := strings.CutPrefix(strings.TrimSpace(last), "# Subtest: ")
	if found && sdk.Indent(last) >= indent && strings.Contains(point, name) {
		f.kept = f.kept[:len(f.kept)-1]
	}
}

func (f *folder) key(line, text string) {
	f.inStack = strings.HasPrefix(text, "stack: ")
	switch {
	case text == "type: 'test'", text == "type: 'suite'", text == "failureType: 'testCodeFailure'":
	case strings.HasPrefix(text, "duration_ms: "):
		f.out.Hide(1, "timings")
	default:
		f.kept = append(f.kept, line)
	}
}

func (f *folder) value(line, text string) {
	if f.inStack && (trace.IsLibrary(text) || trace.IsLibrary("at "+text)) {
		f.out.Hide(1, trace.Hidden)
	} else {
		f.kept = append(f.kept, line)
	}
}
