package search

import "strings"

// minLiteral is the length from which a literal says something about a line.
const minLiteral = 2

// literalsOf returns, for each alternative of the patterns, the longest text that
// its matches hold. It returns nil if some alternative has none.
func literalsOf(patterns []string, fixed bool) (literals []string) {
	for _, pattern := range patterns {
		alternatives := []string{pattern}
		if !fixed {
			alternatives = strings.Split(strings.ReplaceAll(pattern, `\|`, "|"), "|")
		}
		for _, literal := range alternatives {
			if !fixed {
				literal = longestLiteral(literal)
			}
			if len(literal) < minLiteral {
				return nil
			}
			literals = append(literals, lower(literal))
		}
	}
	return literals
}

// longestLiteral errs towards a shorter text, since dialects differ in which signs need a backslash.
func longestLiteral(expression string) (longest string) {
	var run []byte
	endRun := func() {
		if len(run) > len(longest) {
			longest = string(run)
		}
		run = run[:0]
	}
	for i := 0; i < len(expression); i++ {
		c := expression[i]
		escaped := c == '\\' && i+1 < len(expression)
		if escaped {
			i++
			c = expression[i]
		}
		switch {
		case c == '?' || c == '{' || c == '*' && !escaped: // what stands before may be absent
			run = run[:max(len(run)-1, 0)]
			endRun()
			if c == '{' {
				i += max(strings.IndexByte(expression[i:], '}'), 0)
			}
		case c == '[' && !escaped:
			endRun()
			i += max(strings.LastIndexByte(expression[i:], ']'), 0)
		case strings.IndexByte("()+<>}", c) >= 0, escaped && (isLetter(c) || isDigit(c)), !escaped && strings.IndexByte(".^$", c) >= 0:
			endRun()
		default:
			run = append(run, c)
		}
	}
	endRun()
	return longest
}

// lower changes only ASCII letters, so that offsets stay the same.
func lower(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		if c >= 'A' && c <= 'Z' {
			folded[i] = c | 0x20
		}
	}
	return string(folded)
}

// FirstMatch returns where in line the text that was searched for first appears, or -1 if it does not or is not known.
func (q Query) FirstMatch(line string) int {
	first := -1
	if len(q.literals) > 0 {
		line = lower(line)
	}
	for _, literal := range q.literals {
		if at := strings.Index(line, literal); at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	return first
}

// Joined returns a query that asks for what any of the queries does.
func Joined(queries []Query) Query {
	joined := Any
	for _, q := range queries {
		if len(q.literals) == 0 {
			return Any
		}
		joined.literals = append(joined.literals, q.literals...)
	}
	return joined
}
