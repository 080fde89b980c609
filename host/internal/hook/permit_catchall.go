package hook

import "slices"

// CatchAllFor returns a rule that approves whatever follows one of these names of
// wtk, and so any command. A rule for every command is the user's own choice.
func (r Rules) CatchAllFor(programs ...string) (Pattern, bool) {
	var texts []string
	for _, program := range programs {
		for _, prefix := range []string{" ", " run -- ", " bypass ", " proxy "} {
			texts = append(texts, program+prefix+anyCommand)
		}
	}
	everything := exactly(anyCommand)
	isForEverything := func(rule Pattern) bool { return everything.hasMatch(rule) }
	rules := slices.DeleteFunc(slices.Concat(r.Allow, r.MaybeAllow, r.NeverWrap), isForEverything)
	return exactly(texts...).firstRule(rules)
}
