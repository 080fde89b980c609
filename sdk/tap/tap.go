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
	out   *sdk.Output
	kept  []string
	fence int    // the indent of the open YAML block's "---"; 0 outside one
	depth int    // the indent of its keys; 0 before the first
	key   string // the line of its last key

	afterPoint bool // the last line was a test point
}

func (f *folder) read(line string) {
	indent := sdk.Indent(line)
	text := strings.TrimSpace(line[indent:])
	if f.fence > 0 && f.depth == 0 && text != "" && indent >= f.fence {
		f.depth = indent
	}
	switch {
	case f.depth > 0 && (indent > f.depth || text == ""):
		f.readValue(line, text)
	case f.fence > 0 && text == "..." && indent == f.fence:
		f.fence, f.depth = 0, 0
	case f.depth > 0 && indent == f.depth:
		f.readKey(line, text)
	case text == "", sdk.Scan(text, "TAP version %d"), indent > 0 && sdk.Scan(text, "1..%d"):
	case text == "---" && indent > 0 && f.afterPoint:
		f.fence, f.depth, f.key = indent, 0, ""
	case strings.HasPrefix(text, "not ok"), sdk.Scan(text, "ok %d"), sdk.Scan(text, "ok %d %s"), strings.HasPrefix(text, "ok - "):
		f.readPoint(line, text)
		return
	default:
		f.kept = append(f.kept, line)
	}
	f.afterPoint = false
}

func (f *folder) readPoint(line, text string) {
	f.fence, f.depth, f.afterPoint = 0, 0, true
	if n := len(f.kept); n > 0 { // a heading with nothing but this point under it
		name, found := strings.CutPrefix(strings.TrimSpace(f.kept[n-1]), "# Subtest: ")
		if found && sdk.Indent(f.kept[n-1]) >= sdk.Indent(line) && strings.Contains(text, name) {
			f.kept = f.kept[:n-1]
		}
	}
	if text[0] == 'n' || strings.Contains(text, "#") && sdk.Contains(strings.ToLower(text), "# skip", "# todo") {
		f.kept = append(f.kept, line)
	} else {
		f.out.Hide(1, "passing tests")
	}
}

func (f *folder) readKey(line, text string) {
	f.key = text
	switch text {
	case "type: 'test'", "type: 'suite'", "failureType: 'testCodeFailure'", "failureType: 'subtestsFailed'", "code: 'ERR_TEST_FAILURE'":
	default:
		if strings.HasPrefix(text, "duration_ms: ") {
			f.out.Hide(1, "timings")
		} else {
			f.kept = append(f.kept, line)
		}
	}
}

func (f *folder) readValue(line, text string) {
	switch {
	case text == "" && strings.HasPrefix(f.key, "error: "): // elsewhere it may be part of a compared value
	case strings.HasPrefix(f.key, "stack: ") && (trace.IsLibrary(text) || trace.IsLibrary("at "+text)):
		f.out.Hide(1, trace.Hidden)
	default:
		f.kept = append(f.kept, line)
	}
}
