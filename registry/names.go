package registry

import (
	"slices"
	"strconv"
	"strings"
)

const nameRule = "use up to 64 lower-case letters, digits and inner hyphens"

func validName(name string) bool {
	return only(name, "abcdefghijklmnopqrstuvwxyz0123456789-") && len(name) <= 64 && strings.Trim(name, "-") == name
}

// validVersion accepts MAJOR.MINOR.PATCH with an optional -PRERELEASE. It
// spares the hook the cost of compiling go-version's regular expressions.
func validVersion(text string) bool {
	core, prerelease, hasPrerelease := strings.Cut(text, "-")
	numbers := strings.Split(core, ".")
	notNumber := func(n string) bool { return !only(n, "0123456789") || len(n) > 9 }
	notLabel := func(l string) bool { return !only(strings.ToLower(l), "abcdefghijklmnopqrstuvwxyz0123456789-") }
	return len(numbers) == 3 && !slices.ContainsFunc(numbers, notNumber) &&
		(!hasPrerelease || !slices.ContainsFunc(strings.Split(prerelease, "."), notLabel))
}

func only(text, characters string) bool {
	return text != "" && strings.Trim(text, characters) == ""
}

// plainlyMet reports whether constraint has the usual form ">= 1.2" and host
// meets it. Like validVersion, it keeps regular expressions out of the hook.
func plainlyMet(constraint, host string) bool {
	least, ok := strings.CutPrefix(constraint, ">=")
	wanted, have := numbers(strings.TrimSpace(least)), numbers(host)
	return ok && wanted != nil && have != nil && slices.Compare(have, wanted) >= 0
}

func numbers(version string) []int {
	var all []int
	for part := range strings.SplitSeq(version, ".") {
		n, err := strconv.Atoi(part)
		if err != nil || !only(part, "0123456789") {
			return nil
		}
		all = append(all, n)
	}
	return all
}
