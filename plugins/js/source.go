package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
	"github.com/wtk-project/wtk/sdk/table"
	"github.com/wtk-project/wtk/sdk/trace"
)

// hideCodeFrames hides each source excerpt whose marked line is named by a
// place nearby. Any other may be the only clue, or a value that a test
// compared. Near a cut it may be all that is left of a failure's name.
func hideCodeFrames(lines []string, out report) []string {
	const before, after = 4, 40 // Bun prints the values between an excerpt and its place
	kept := make([]string, 0, len(lines))
	for i := 0; i < len(lines); {
		size, marked := readCodeFrame(lines[i:])
		end := i + max(size, 1)
		nearCut := out.partial && (i < after || end > len(lines)-after)
		if marked != "" && !nearCut && (namesLine(lines[max(i-before, 0):i], marked) || namesLine(lines[end:min(end+after, len(lines))], marked)) {
			out.Hide(size, excerpts)
		} else {
			kept = append(kept, lines[i:end]...)
		}
		i = end
	}
	return kept
}

// readCodeFrame measures the excerpt that starts lines, and gives the number of its marked line.
func readCodeFrame(lines []string) (size int, marked string) {
	last := ""
	for ; size < len(lines); size++ {
		text := unindent(lines[size])
		if text == "" || !strings.ContainsRune(">|^0123456789", rune(text[0])) {
			break
		}
		row, isRow := diag.ParseRow(lines[size])
		switch {
		case isRow && row.Number != "":
			last = row.Number
			if row.Pointed && marked == "" {
				marked = last
			}
		case !sdk.Only(text, "|^~ \t"):
			return size, marked
		case marked == "" && strings.Contains(text, "^"):
			marked = last
		}
	}
	return size, marked
}

func namesLine(lines []string, number string) bool {
	inStack, inParentheses, last := ":"+number+":", "("+number+":", ":"+number
	return slices.ContainsFunc(lines, func(line string) bool {
		return sdk.Contains(line, inStack, inParentheses) || strings.HasSuffix(line, last)
	})
}

// hideLibraryFrames is trace.Fold for Node, which opens an error's properties on the line of its last frame.
func hideLibraryFrames(lines []string, out report) []string {
	split := make([]string, 0, len(lines))
	for _, line := range lines {
		if frame, found := strings.CutSuffix(line, " {"); found && trace.IsLibrary(frame) {
			split = append(split, frame, line[:max(sdk.Indent(line)-4, 0)]+"{")
		} else {
			split = append(split, line)
		}
	}
	return trace.Fold(split, out.Output)
}

// squeezeCoverage takes the rulers and padding out of Istanbul's table. The
// indent of a row stays, since it puts a file in its folder.
func squeezeCoverage(lines []string, _ report) []string {
	const bars = 5
	kept, inTable := lines[:0], false
	for _, line := range lines {
		isRow := strings.IndexByte(line, '|') >= 0 && strings.Count(line, "|") == bars // Count is slow under Wasm
		inTable = isRow && (inTable || strings.Contains(line, "% Stmts"))
		switch {
		case isRow && strings.HasPrefix(line, "---") && table.Ruler(line):
		case inTable:
			kept = append(kept, line[:sdk.Indent(line)]+strings.ReplaceAll(strings.ReplaceAll(sdk.Squeeze(line), " |", "|"), "| ", "|"))
		default:
			kept = append(kept, line)
		}
	}
	return kept
}
