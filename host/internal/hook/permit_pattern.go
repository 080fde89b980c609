package hook

import (
	"regexp"
	"strconv"
	"strings"
)

// A Pattern is the text of a command in which * stands for anything. A final
// " *" or ":*" stands for any further arguments, or none.
type Pattern string

// regexpMark starts a Pattern that is a regular expression.
const regexpMark = "\x00/"

// RegexpPattern is the pattern of the commands in which expression is found. One that
// Go cannot compile could match anything, and certainly matches nothing.
func RegexpPattern(expression string) Pattern { return Pattern(regexpMark + expression) }

func (p Pattern) String() string { return strconv.Quote(strings.TrimPrefix(string(p), regexpMark)) }

func (p Pattern) misses(text string) bool { return !p.matches(text) }

// matches is the reading by which a rule allows.
func (p Pattern) matches(text string) bool {
	if expression, ok := strings.CutPrefix(string(p), regexpMark); ok {
		found, _ := regexp.MatchString(expression, text)
		return found
	}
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
	if expression, ok := strings.CutPrefix(string(p), regexpMark); ok {
		found, err := regexp.MatchString("(?i)"+expression, text)
		return found || err != nil
	}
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
