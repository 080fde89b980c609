package agent

import (
	"cmp"
	"slices"
	"strings"
)

// A ruleSyntax describes how a client writes its permission rules for one tool, in the form Tool(X).
type ruleSyntax struct {
	tools      []string // the tool's names
	ignoreCase bool     // the name may be in any letter case
	escapes    bool     // X has \( and \) for brackets
}

// specifiers returns the X of each rule that is for this tool. A rule with no X yields "*".
func (s ruleSyntax) specifiers(rules []string) (found []string) {
	for _, rule := range rules {
		name, specifier, _ := strings.Cut(strings.TrimSpace(rule), "(")
		specifier = strings.TrimSuffix(specifier, ")")
		isNamed := func(tool string) bool { return name == tool || s.ignoreCase && strings.EqualFold(name, tool) }
		if !slices.ContainsFunc(s.tools, isNamed) {
			continue
		}
		if s.escapes {
			specifier = strings.NewReplacer(`\(`, "(", `\)`, ")").Replace(specifier)
		}
		found = append(found, cmp.Or(specifier, "*"))
	}
	return found
}
