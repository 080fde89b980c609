package permit

import (
	"strconv"
	"strings"
)

// A Pattern is the text of a command in which * stands for anything. A final
// " *" or ":*" stands for any further arguments, or none.
type Pattern string

func (p Pattern) String() string { return strconv.Quote(string(p)) }

// matches is the reading by which a rule allows.
func (p Pattern) matches(text string) bool {
	for _, ending := range []string{":*", " *"} {
		if start, ok := strings.CutSuffix(string(p), ending); ok {
			return wildcard(start, text) || wildcard(start+" *", text)
		}
	}
	return wildcard(string(p), text)
}

// couldMatch is the widest reading that an agent might give a rule: as a
// prefix, whatever the spacing and letter case.
func (p Pattern) couldMatch(text string) bool {
	normal := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), " ")) }
	pattern, text := normal(string(p)), normal(text)
	if start, ok := strings.CutSuffix(pattern, ":*"); ok {
		return wildcard(strings.TrimSpace(start)+"*", text)
	}
	return Pattern(pattern).matches(text) || wildcard(pattern+" *", text)
}

func wildcard(pattern, text string) bool {
	pieces := strings.Split(pattern, "*")
	if len(pieces) == 1 {
		return pattern == text
	}
	text, ok := strings.CutPrefix(text, pieces[0])
	for _, piece := range pieces[1 : len(pieces)-1] {
		if ok {
			_, text, ok = strings.Cut(text, piece)
		}
	}
	return ok && strings.HasSuffix(text, pieces[len(pieces)-1])
}
