package catalog

import (
	"path"
	"slices"
	"strings"
)

// matchAny finds the first command pattern that argv starts with, and gives
// the arguments after it. Flags between the pattern's words are skipped.
func matchAny(patterns, argv, valueFlags []string) (pattern string, rest []string, ok bool) {
	program := Program(argv[0])
	for _, pattern := range patterns {
		words := strings.Fields(pattern)
		if !glob(words[0], program) {
			continue
		}
		if rest, ok := matchWords(words[1:], argv[1:], valueFlags); ok {
			return pattern, rest, true
		}
	}
	return "", nil, false
}

func matchWords(words, args, valueFlags []string) (rest []string, ok bool) {
	for len(words) > 0 && len(args) > 0 {
		switch skip := flagLength(args, valueFlags); {
		case (skip == 0 || words[0][0] == '-') && glob(words[0], args[0]):
			words, args = words[1:], args[1:]
		case skip > 0:
			args = args[skip:]
		default:
			return nil, false
		}
	}
	return args, len(words) == 0
}

// ownArgs gives the arguments that with and unless are tested on. A one-letter value
// flag before the subcommand is left out: -C in `git -C dir branch` is not branch's -C.
func ownArgs(argv, rest, valueFlags []string) []string {
	var own []string
	for leading := argv[1 : len(argv)-len(rest)]; len(leading) > 0; {
		size := max(flagLength(leading, valueFlags), 1)
		if size == 1 || !isShortFlag(leading[0]) {
			own = append(own, leading[:size]...)
		}
		leading = leading[size:]
	}
	return append(own, rest...)
}

// flagLength counts the words of the flag that starts args: 0 if it is no flag.
func flagLength(args, valueFlags []string) int {
	switch {
	case slices.Contains(valueFlags, args[0]):
		return min(2, len(args))
	case len(args[0]) > 1 && (args[0][0] == '-' || args[0][0] == '+'):
		return 1
	}
	return 0
}

// findArg gives the first argument that fits one of the patterns, or "".
func findArg(patterns, args []string) string {
	for i, arg := range args {
		for _, pattern := range patterns {
			if fitsArg(pattern, args[i:]) {
				return arg
			}
		}
	}
	return ""
}

func fitsArg(pattern string, args []string) bool {
	arg := args[0]
	if flag, value, twoWords := strings.Cut(pattern, " "); twoWords {
		if glob(flag, arg) {
			return len(args) > 1 && glob(value, args[1])
		}
		return glob(flag+"="+value, arg) || isShortFlag(flag) && glob(flag+value, arg)
	}
	switch {
	case glob(pattern, arg):
		return true
	case pattern[0] != '-' || len(arg) < 2 || arg[0] != '-':
		return false
	case isShortFlag(pattern):
		cluster := arg[1 : len(arg)-len(strings.TrimLeftFunc(arg[1:], isAlphanumeric))]
		return strings.Contains(cluster, pattern[1:])
	}
	name, _, hasValue := strings.Cut(arg, "=")
	return hasValue && glob(pattern, name)
}

func isShortFlag(word string) bool {
	return len(word) == 2 && word[0] == '-' && isAlphanumeric(rune(word[1]))
}

func isAlphanumeric(c rune) bool {
	return c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
}

func isAssignment(word string) bool {
	name, _, ok := strings.Cut(word, "=")
	return ok && name != "" && !strings.ContainsFunc(name, func(c rune) bool { return c != '_' && !isAlphanumeric(c) })
}

// glob is path.Match with a * that also crosses "/".
func glob(pattern, word string) bool {
	if !strings.ContainsAny(pattern, `*?[\`) {
		return pattern == word
	}
	ok, _ := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(word, "/", "\x00"))
	return ok
}
