package sdk

import "strings"

// Scan matches the whole of line against a pattern and stores what each verb
// took in the next of into; a nil pointer, or none, discards it.
//
//	%d  decimal digits
//	%f  digits with an optional fraction, after a dot or a comma
//	%x  hexadecimal digits
//	%w  a word: bytes other than space and tab
//	%s  any text, possibly empty
//	%_  spaces and tabs, possibly none; not stored
//	%%  a percent sign
//
// %w and %s take as little as they can, the others as much. For example:
//
//	sdk.Scan(line, "%_--- FAIL: %w (%fs)", &name)
//
// If there is no match, into is left alone. A line that would need a great deal
// of backtracking counts as no match, so the filter keeps it.
func Scan(line, pattern string, into ...*string) bool {
	if pattern != "" && pattern[0] != '%' && (line == "" || line[0] != pattern[0]) {
		return false
	}
	if n := len(pattern); n > 1 && pattern[n-2] != '%' && (line == "" || line[len(line)-1] != pattern[n-1]) {
		return false // the pattern ends in a byte that line does not
	}
	s := scanner{into: into, steps: 8*len(line) + 64}
	return s.match(line, pattern, 0)
}

type scanner struct {
	into  []*string
	steps int
}

func (s *scanner) match(line, pattern string, slot int) bool {
	if literal := literalPrefix(pattern); literal != "" {
		if !HasPrefix(line, literal) {
			return false
		}
		line, pattern = line[len(literal):], pattern[len(literal):]
	}
	if pattern == "" {
		return line == ""
	}
	verb, rest := pattern[1], pattern[2:]
	switch verb {
	case '%':
		return strings.HasPrefix(line, "%") && s.match(line[1:], rest, slot)
	case '_':
		return s.match(line[Indent(line):], rest, slot)
	case 's', 'w':
		return s.matchLeast(line, verb == 'w', rest, slot)
	}
	n := numberLength(line, verb)
	return n > 0 && s.take(line, n, rest, slot)
}

func (s *scanner) matchLeast(line string, word bool, rest string, slot int) bool {
	least, most := 0, len(line)
	if word {
		least = 1
		if space := strings.IndexByte(line, ' '); space >= 0 {
			most = space
		}
		if tab := strings.IndexByte(line[:most], '\t'); tab >= 0 {
			most = tab
		}
		s.steps -= most / 8 // a search of bytes is cheap, but not free
	}
	if rest == "" {
		return least <= most && most == len(line) && s.take(line, most, rest, slot)
	}
	literal := literalPrefix(rest)
	for n := least; n <= most; n++ {
		if literal != "" { // go straight to the next place where rest can start
			skip := index(line[n:min(most+len(literal), len(line))], literal)
			if skip < 0 {
				return false
			}
			n, s.steps = n+skip, s.steps-skip
		}
		if s.steps--; s.steps < 0 {
			return false
		}
		if s.take(line, n, rest, slot) {
			return true
		}
	}
	return false
}

// literalPrefix returns pattern up to its first verb. A last % stands for itself.
func literalPrefix(pattern string) string {
	if pattern == "" || pattern[0] == '%' && len(pattern) > 1 {
		return ""
	}
	if verb := strings.IndexByte(pattern, '%'); verb >= 0 && verb < len(pattern)-1 {
		return pattern[:verb]
	}
	return pattern
}

// take stores line[:n] if the remainder matches rest.
func (s *scanner) take(line string, n int, rest string, slot int) bool {
	if !s.match(line[n:], rest, slot+1) {
		s.steps--
		return false
	}
	if slot < len(s.into) && s.into[slot] != nil {
		*s.into[slot] = line[:n]
	}
	return true
}

func numberLength(line string, verb byte) int {
	switch verb {
	case 'd':
		return span(line, isDigit)
	case 'x':
		return span(line, func(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' })
	case 'f':
		n := span(line, isDigit)
		if n > 0 && n+1 < len(line) && (line[n] == '.' || line[n] == ',') && isDigit(line[n+1]) {
			n += 1 + span(line[n+1:], isDigit)
		}
		return n
	}
	panic("sdk.Scan: unknown verb %" + string(verb))
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func span(text string, accept func(byte) bool) int {
	n := 0
	for n < len(text) && accept(text[n]) {
		n++
	}
	return n
}
