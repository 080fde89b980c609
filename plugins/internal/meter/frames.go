// Package meter recognises the progress meters of any program by their shape.
package meter

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wtk-project/wtk/sdk"
)

// DropOverwritten drops the frames of a meter that a CR overwrote in the one
// line of span. Any other text that a CR overwrote becomes a line of its own.
func DropOverwritten(line sdk.Span) {
	if strings.IndexByte(line.Text[0], '\r') < 0 {
		return
	}
	var kept, noise []string
	frames := slices.DeleteFunc(strings.Split(line.Text[0], "\r"), sdk.Blank)
	for i, frame := range frames {
		if i < len(frames)-1 && superseded(frame, frames[i+1]) {
			noise = append(noise, frame)
		} else {
			kept = append(kept, TrimPadding(frame))
		}
	}
	line.Rewrite(strings.Join(kept, "\n"), noise...)
}

// TrimPadding returns line without trailing white space, unless it may be part of a diff.
func TrimPadding(line string) string {
	if MayBeDiff(line) {
		return line
	}
	return strings.TrimRight(line, " \t")
}

// MayBeDiff reports whether line starts as a changed line does, so that its
// trailing space may be the very difference reported.
func MayBeDiff(line string) bool {
	line = line[sdk.Indent(line):]
	return line != "" && strings.IndexByte("+-<>", line[0]) >= 0
}

// superseded reports whether frame is a meter whose every word is also in the next frame.
func superseded(frame, next string) bool {
	const longestFrame = 1000 // bounds the search below
	if len(frame) > longestFrame || !hasMeter(frame) || mentionsTrouble(frame) {
		return false
	}
	if differInFigures(frame, next) { // the usual case, without a search
		return true
	}
	for word := range strings.FieldsFuncSeq(frame, isDrawing) {
		if !isMeasure(word) && !strings.Contains(next, word) {
			return false
		}
	}
	return true
}

func mentionsTrouble(frame string) bool {
	for i := 0; i+4 <= len(frame); i++ {
		if first := frame[i] | 0x20; first == 'e' || first == 'f' || first == 'w' {
			switch string([]byte{first, frame[i+1] | 0x20, frame[i+2] | 0x20, frame[i+3] | 0x20}) {
			case "erro", "fail", "warn", "fata":
				return true
			}
		}
	}
	return false
}

// differInFigures reports whether two frames are equal but for padding and numbers that are no part of a name.
func differInFigures(a, b string) bool {
	skip := func(text string, at int) int {
		for at < len(text) && (text[at] == ' ' || isDigit(text[at]) && !inName(text, at)) {
			at++
		}
		return at
	}
	for i, j := 0, 0; ; i, j = i+1, j+1 {
		if i < len(a) && j < len(b) && a[i] == b[j] && a[i] > '9' {
			continue
		}
		if i, j = skip(a, i), skip(b, j); i == len(a) || j == len(b) || a[i] != b[j] {
			return i == len(a) && j == len(b)
		}
	}
}

// inName reports whether the digit at text[at] follows a letter, as in "part2".
func inName(text string, at int) bool {
	for at > 0 && isDigit(text[at]) {
		at--
	}
	return text[at]|0x20 >= 'a' && text[at]|0x20 <= 'z'
}

func hasMeter(frame string) bool {
	for i := 1; i < len(frame); i++ {
		isRatio := frame[i] == '/' && i+1 < len(frame) && isDigit(frame[i+1])
		if (frame[i] == '%' || isRatio) && isDigit(frame[i-1]) {
			return true
		}
	}
	frame = strings.TrimSpace(frame)
	first, _ := utf8.DecodeRuneInString(frame)
	return isSpinner(first) || sdk.Only(frame, `|/-\`) || sdk.Contains(frame, "--:--", "B/s", "it/s") || hasBar(frame)
}

func hasBar(frame string) bool { return sdk.Contains(frame, "█", "━", "=>  ", "##  ") }

// isMeasure accepts a quantity or its unit, such as 42, 1.5MiB or eta.
func isMeasure(word string) bool {
	unit := strings.TrimLeft(word, "0123456789")
	return len(unit) < len(word) && len(unit) <= 3 || slices.Contains(units, unit)
}

var units = []string{"s", "B", "kB", "KB", "MB", "GB", "KiB", "MiB", "GiB", "bytes", "eta", "ETA"}

func isDrawing(r rune) bool {
	if r < utf8.RuneSelf {
		return !isDigit(byte(r)) && (r|0x20 < 'a' || r|0x20 > 'z')
	}
	return r >= '─' && r <= '◿' || isSpinner(r)
}

func isSpinner(r rune) bool { return r >= '⠀' && r <= '⣿' || r >= '◐' && r <= '◓' }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
