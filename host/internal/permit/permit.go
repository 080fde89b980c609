// Package permit keeps an agent's permission decision the same as it would be
// without wtk. Agents match the user's rules against the rewritten line, so a
// prefix would hide a command from every rule.
package permit

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/catalog"
	"github.com/wtk-project/wtk/host/internal/rewrite"
	"github.com/wtk-project/wtk/registry"
)

// Rules are a user's permission rules for shell commands.
type Rules struct {
	Allow, Ask, Deny []Pattern
	// Spare are commands that the agent treats specially in some other way,
	// such as running them outside its sandbox.
	Spare []Pattern
	// GuardedPaths are the globs of deny and ask rules on files, which an agent
	// also applies to the shell commands that it knows to read files.
	GuardedPaths []string
	// Fault says why some rules could not be read.
	Fault error
}

// A Verdict says how the user's rules bear on a line.
type Verdict int

// The verdicts. Only Allowed and Unlisted lines are safe to rewrite.
const (
	// Unlisted means that the agent decides the same with and without a prefix.
	Unlisted Verdict = iota
	// Allowed means that rules allow every part, so a rewrite must bring that approval along.
	Allowed
	// Uncertain means that the line may be approved as typed, and would not be with a prefix.
	Uncertain
	// Asked means that an ask rule could match.
	Asked
	// Guarded means that some other rule could match, or that rules are unknown.
	Guarded
	// Denied means that a deny rule could match.
	Denied
)

// Judge gives the verdict on a plan that would be rewritten with program, and its reason.
func (r Rules) Judge(plan rewrite.Plan, program string) (Verdict, string) {
	var typed, prefixed []string
	for _, command := range plan.Commands {
		typed = append(typed, readings(command)...)
	}
	for _, command := range plan.Wrapped() {
		prefixed = append(prefixed, command.Prefix(program)+command.Text)
	}
	everyForm := slices.Concat([]string{plan.Line}, typed, prefixed)

	if rule, ok := first(r.Deny, Pattern.couldMatch, everyForm); ok {
		return Denied, "the deny rule " + rule.String() + " could match it"
	}
	if r.Fault != nil {
		return Guarded, "the permission rules cannot be read: " + r.Fault.Error()
	}
	if rule, ok := first(r.Ask, Pattern.couldMatch, everyForm); ok {
		return Asked, "the ask rule " + rule.String() + " could match it"
	}
	if rule, ok := first(r.Spare, Pattern.couldMatch, typed); ok {
		return Guarded, "the agent has a setting for " + rule.String()
	}
	if glob, ok := r.touchesGuardedPath(plan); ok {
		return Guarded, "the rule on the files " + glob + " could apply to it"
	}
	return r.judgeAllow(plan, program)
}

func (r Rules) judgeAllow(plan rewrite.Plan, program string) (Verdict, string) {
	notAllowed := func(c rewrite.Command) bool { return !anyMatch(r.Allow, Pattern.matches, c.Text) }
	if plan.Plain && len(plan.Commands) > 0 && !slices.ContainsFunc(plan.Commands, notAllowed) {
		return Allowed, "the user's rules allow every part of it"
	}
	const anyCommand = "\x00"
	if anyMatch(r.Allow, Pattern.matches, anyCommand) {
		return Unlisted, "the user's rules allow any command"
	}
	for _, command := range plan.Wrapped() {
		// A rule for all of wtk would wave through what needs approval as typed.
		prefix := command.Prefix(program)
		if anyMatch(r.Allow, Pattern.matches, prefix+anyCommand) && notAllowed(command) {
			return Guarded, "an allow rule covers everything behind " + strings.TrimSpace(prefix)
		}
	}
	for _, command := range plan.Wrapped() {
		if !anyMatch(r.Allow, Pattern.couldMatch, readings(command)...) && command.Source == "" {
			return Unlisted, "no rule covers " + command.Text
		}
	}
	for _, command := range plan.Commands {
		if command.Route.Condenses() && command.Source == "" && command.Route.Effect != registry.ReadOnly && !anyMatch(r.Allow, Pattern.couldMatch, readings(command)...) {
			return Unlisted, "no rule covers " + command.Text
		}
	}
	if len(r.Allow) == 0 {
		return Unlisted, "no rule covers it"
	}
	return Uncertain, "allow rules cover a part of it, so a prefix could bring a new prompt"
}

// Behind gives the verdict on commands that the line itself hands to wtk, as
// in `wtk bypass git push`, which the agent's own check cannot see.
func (r Rules) Behind(plan rewrite.Plan) (Verdict, string) {
	var hidden []string
	for _, command := range plan.Commands {
		at := slices.IndexFunc(command.Words, rewrite.IsWtk)
		if at < 0 || at > 0 && !rewrite.IsWtk(command.Route.Args[0]) {
			continue
		}
		hidden = append(hidden, suffixes(command.Words[at+1:])...)
	}
	if rule, ok := first(r.Deny, Pattern.matches, hidden); ok {
		return Denied, "the deny rule " + rule.String() + " matches the command given to wtk"
	}
	if rule, ok := first(r.Ask, Pattern.matches, hidden); ok {
		return Asked, "the ask rule " + rule.String() + " matches the command given to wtk"
	}
	return Unlisted, ""
}

func (r Rules) touchesGuardedPath(plan rewrite.Plan) (string, bool) {
	reads := func(c rewrite.Command) bool { return c.Route.Effect == registry.ReadOnly && c.Source == "" }
	for _, glob := range r.GuardedPaths {
		pieces := strings.FieldsFunc(glob, func(c rune) bool { return strings.ContainsRune("*?[]{},/~", c) })
		named := func(piece string) bool { return strings.Trim(piece, ".") != "" && strings.Contains(plan.Line, piece) }
		if slices.ContainsFunc(plan.Wrapped(), reads) || len(pieces) > 0 && named(pieces[len(pieces)-1]) {
			return glob, true
		}
	}
	return "", false
}

// readings lists the texts that an agent might test for a command: as typed,
// unquoted, and with any launchers, folder or leading flags taken off.
func readings(command rewrite.Command) []string {
	return append(suffixes(command.Words), command.Text, command.Route.Tool)
}

func suffixes(words []string) []string {
	const maxLeadingWords = 16
	var texts []string
	for i := range min(len(words), maxLeadingWords) {
		text := strings.Join(words[i:], " ")
		texts = append(texts, text, catalog.Program(words[i])+text[len(words[i]):])
	}
	return texts
}

func first(rules []Pattern, test func(Pattern, string) bool, texts []string) (Pattern, bool) {
	for _, rule := range rules {
		if slices.ContainsFunc(texts, func(text string) bool { return test(rule, text) }) {
			return rule, true
		}
	}
	return "", false
}

func anyMatch(rules []Pattern, test func(Pattern, string) bool, texts ...string) bool {
	_, ok := first(rules, test, texts)
	return ok
}
