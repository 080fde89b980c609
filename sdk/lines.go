package sdk

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Lines splits text into lines and drops their endings, LF or CRLF.
func Lines(text string) []string {
	lines := ExactLines(text)
	for i, line := range lines {
		for line != "" && line[len(line)-1] == '\r' {
			line = line[:len(line)-1]
		}
		lines[i] = line
	}
	return lines
}

// ExactLines splits text at each LF and keeps every other byte, a CR too.
// It is for source text, which must stay as it is.
func ExactLines(text string) []string {
	lines := make([]string, 0, len(text)/48+1)
	for size := len(text); text != ""; {
		if len(lines) == cap(lines) { // one good guess copies less than append's many small steps
			lines = slices.Grow(lines, len(text)/((size-len(text))/len(lines))+len(lines)/4+1)
		}
		end := strings.IndexByte(text, '\n')
		if end < 0 {
			return append(lines, text)
		}
		lines, text = append(lines, text[:end]), text[end+1:]
	}
	return lines
}

// Blank reports whether line holds only white space.
func Blank(line string) bool {
	if n := len(line); n > 0 && line[n-1] > ' ' && line[n-1] < 0x7f {
		return false
	}
	return strings.TrimSpace(line) == ""
}

// Indent counts the spaces and tabs that start line.
func Indent(line string) int {
	n := 0
	for n < len(line) && (line[n] == ' ' || line[n] == '\t') {
		n++
	}
	return n
}

// Squeeze trims line and turns each run of white space in it into one space.
// It is for padding; values and source text may depend on their spaces.
func Squeeze(line string) string {
	squeezed, gap := make([]byte, 0, len(line)), false
	for i := range len(line) {
		switch c := line[i]; {
		case c == ' ' || c >= '\t' && c <= '\r':
			gap = len(squeezed) > 0
		case c >= utf8.RuneSelf && startsWithSpace(line[i:]):
			return strings.Join(strings.Fields(line), " ")
		case gap:
			squeezed, gap = append(squeezed, ' ', c), false
		default:
			squeezed = append(squeezed, c)
		}
	}
	return string(squeezed)
}

func startsWithSpace(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsSpace(r)
}

// HasPrefix reports whether line starts with any of the prefixes.
func HasPrefix(line string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		// Under Wasm a comparison is a costly call, and the first byte mostly settles it.
		if prefix == "" || len(line) >= len(prefix) && line[0] == prefix[0] && line[:len(prefix)] == prefix {
			return true
		}
	}
	return false
}

// HasSuffix is strings.HasSuffix. The last byte mostly settles it, which saves a call under Wasm.
func HasSuffix(line, suffix string) bool {
	n := len(line) - len(suffix)
	return suffix == "" || n >= 0 && line[len(line)-1] == suffix[len(suffix)-1] && line[n:] == suffix
}

// Contains reports whether line holds any of the parts.
func Contains(line string, parts ...string) bool {
	for _, part := range parts {
		if index(line, part) >= 0 {
			return true
		}
	}
	return false
}

// index is strings.Index. Under Wasm only the search for one byte is quick, so
// a part that starts with a space, the commonest byte, is sought by its next one.
func index(text, part string) int {
	if len(part) < 2 || part[0] != ' ' {
		return strings.Index(text, part)
	}
	for from := 1; from < len(text); from++ {
		at := strings.Index(text[from:], part[1:])
		if at < 0 {
			break
		}
		if from += at; text[from-1] == ' ' {
			return from - 1
		}
	}
	return -1
}

// Only reports whether text is not empty and is made only of the given characters.
func Only(text, characters string) bool {
	// TrimLeft first builds a set of the characters, and one byte mostly settles it.
	return text != "" && strings.IndexByte(characters, text[len(text)-1]) >= 0 &&
		strings.TrimLeft(text, characters) == ""
}

// Digits reports whether text is a run of decimal digits.
func Digits(text string) bool { return text != "" && span(text, isDigit) == len(text) }

// Count writes a number with its noun: "1 file", "3 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
