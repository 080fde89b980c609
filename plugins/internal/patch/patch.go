// Package patch condenses unified diffs. It shortens file headers and hides
// large lockfile changes; every other hunk stays byte for byte.
package patch

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// Lines splits output that holds source text. A CR stays, and so do escape
// codes unless the tool itself coloured its output: no line of a plain diff
// starts with one.
func Lines(text string) []string {
	if strings.HasPrefix(text, "\x1b[") || strings.Contains(text, "\n\x1b[") {
		text = sdk.StripANSI(text)
	}
	return sdk.ExactLines(text)
}

// Step writes what starts lines, which is a file's header, a hunk, a diffstat or
// any other line, and gives the lines that follow. args is the command line.
func Step(lines, args []string, out *sdk.Output) []string {
	if path, n := gitHeader(lines, out); n > 0 {
		return hideLockfile(path, lines[n:], args, out)
	}
	if h := readHunk(lines); h.size > 0 {
		out.Lines(lines[:h.size])
		return lines[h.size:]
	}
	return Plain(lines, out)
}

func bare(line string) string { return strings.TrimRight(line, "\r") }
