package logfold

import "strings"

// The bytes that stand in a template's key for what was masked.
const (
	maskedValue  = 0
	maskedStamp  = 1
	markedStatus = 2 // precedes a status or level, which stays
)

// A masker splits lines into a key, which similar lines share, and their values.
type masker struct {
	key      []byte
	values   []span
	inAccess bool // an HTTP method was seen, and its status not yet
}

// The classes of byte in a word.
const (
	digit = 1 << iota
	hexLetter
	otherLetter
)

var classes = func() (table [256]uint8) {
	for c := range byte(128) {
		switch {
		case isDigit(c):
			table[c] = digit
		case isLetter(c) && c|0x20 <= 'f':
			table[c] = hexLetter
		case isLetter(c):
			table[c] = otherLetter
		}
	}
	return table
}()

func (m *masker) mask(line string, stamp span) {
	m.key, m.values, m.inAccess = m.key[:0], m.values[:0], false
	m.scan(line[:stamp.start], 0)
	m.key = append(m.key, maskedStamp)
	m.scan(line, stamp.end)
}

// scan masks line from the given offset on.
func (m *masker) scan(line string, at int) {
	copied := at
	for at < len(line) {
		if classes[line[at]] == 0 {
			at++
			continue
		}
		start, seen := at, uint8(0)
		for ; at < len(line) && classes[line[at]] != 0; at++ {
			seen |= classes[line[at]]
		}
		if seen&digit == 0 && (seen != hexLetter || at-start < 8) {
			m.inAccess = m.inAccess || line[start] < 'a' && isMethod(line[start:at])
			continue
		}
		value := findValue(line, span{start, at}, seen)
		m.key, at = append(m.key, line[copied:value.start]...), value.end
		switch copied = value.start; {
		case seen == digit && m.isStatus(line, value):
			m.key = append(m.key, markedStatus)
		case seen == digit && isLineNumber(line, value):
		default:
			m.key, m.values, copied = append(m.key, maskedValue), append(m.values, value), at
		}
	}
	m.key = append(m.key, line[copied:]...)
}

// findValue gives the part of a word that varies: all of an id, or its first number.
func findValue(line string, word span, seen uint8) span {
	text := line[word.start:word.end]
	if seen&otherLetter == 0 && len(text) >= 6 {
		if rest := line[word.start:]; len(text) == 8 && len(rest) >= 36 && rest[8] == '-' && rest[13] == '-' && rest[18] == '-' && rest[23] == '-' &&
			strings.TrimLeft(rest[:36], "0123456789abcdefABCDEF-") == "" {
			return span{word.start, word.start + 36}
		}
		if seen != digit {
			return word
		}
	}
	letters := wordLength(text)
	if after := text[letters+digits(text[letters:]):]; len(text) >= 12 && wordLength(after) < len(after) {
		return word
	}
	start := word.start + letters
	return span{start, start + numberLength(line[start:])}
}

func isMethod(word string) bool {
	switch word {
	case "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS":
		return true
	}
	return false
}

// isStatus reports whether a number says how something ended, or is a numeric level.
func (m *masker) isStatus(line string, number span) bool {
	if number.end-number.start > 3 || number.start == 0 {
		return false
	}
	before := line[:number.start]
	for before != "" && strings.IndexByte(`:=" `, before[len(before)-1]) >= 0 {
		before = before[:len(before)-1]
	}
	name := len(before)
	for name > 0 && isLetter(before[name-1]) {
		name--
	}
	switch before[name:] {
	case "status", "Status", "statusCode", "StatusCode", "code", "Code", "exitCode", "exit", "rc", "signal", "level", "responded", "Completed":
		m.inAccess = false
		return true
	}
	alone := number.end-number.start == 3 && line[number.start-1] == ' ' && (number.end == len(line) || line[number.end] == ' ' || line[number.end] == '"')
	if alone && (m.inAccess || strings.HasSuffix(before, "|") || strings.HasPrefix(line[number.end:], " GET ") || strings.HasPrefix(line[number.end:], " POST ")) {
		m.inAccess = false
		return true
	}
	return false
}

// isLineNumber reports whether a number is the 12 of main.go:12.
func isLineNumber(line string, number span) bool {
	at := number.start - 1
	if at < 0 || line[at] != ':' {
		return false
	}
	for at--; at > 0 && isLetter(line[at]); at-- {
	}
	return at > 0 && at < number.start-2 && line[at] == '.'
}
