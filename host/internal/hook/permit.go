package hook

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/hook/shell"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/registry"
)

// Rules are a user's permission rules for shell commands.
type Rules struct {
	Allow, Ask, Deny []Pattern
	// MaybeAllow are allow rules that may not be in force, such as an untrusted project's.
	MaybeAllow []Pattern
	// NeverWrap are commands that the agent treats specially in some other way,
	// such as running them outside its sandbox.
	NeverWrap []Pattern
	// ProtectedPaths are the globs of deny and ask rules on files, which an agent
	// also applies to the shell commands that it knows to read files.
	ProtectedPaths []string
	// Fault says why some rules could not be read.
	Fault error

	// SkipsPrompts says that the agent is in a mode where only deny and ask rules stop a command.
	SkipsPrompts bool
	// CannotApprove says that a hook cannot approve a command, or must not.
	CannotApprove bool
	// AutoApproves reports whether the agent is certain to need no rule for a command. It may be nil.
	AutoApproves func(shell.Command) bool
	// StripWrappers gives the text that the agent matches allow rules against, if it also takes a launcher off. It may be nil.
	StripWrappers func(shell.Command) string
	// MayPrompt reports whether the agent might ask about a line that the rules allow. It may be nil.
	MayPrompt func(shell.Plan) bool
}

// A Verdict says how the user's rules bear on a line.
type Verdict int

// The verdicts. Only Allowed and Unaffected lines are safe to rewrite.
const (
	// Unaffected means that the agent decides the same with and without a prefix.
	Unaffected Verdict = iota
	// Allowed means that rules allow every part, so a rewrite must bring that approval along.
	Allowed
	// Uncertain means that the line may be approved as typed, and would not be with a prefix.
	Uncertain
	// Asked means that an ask rule could match.
	Asked
	// Restricted means that some other rule could match, or that rules are unknown.
	Restricted
	// Denied means that a deny rule could match.
	Denied
)

// Judge returns the verdict on a plan that would be rewritten with program, and its reason.
func (r Rules) Judge(plan shell.Plan, program string) (Verdict, string) {
	var typed, prefixed []string
	for _, command := range plan.Commands {
		typed = append(typed, spellings(command)...)
	}
	for _, command := range plan.Wrapped() {
		prefixed = append(prefixed, command.Prefix(program)+command.Text)
	}
	everyForm := slices.Concat([]string{plan.Line}, typed, prefixed)

	if rule, ok := first(r.Deny, Pattern.couldMatch, everyForm); ok {
		return Denied, "the deny rule " + rule.String() + " could match it"
	}
	if r.Fault != nil {
		return Restricted, "the permission rules cannot be read: " + r.Fault.Error()
	}
	if rule, ok := first(r.Ask, Pattern.couldMatch, everyForm); ok {
		return Asked, "the ask rule " + rule.String() + " could match it"
	}
	if rule, ok := first(r.NeverWrap, Pattern.couldMatch, typed); ok {
		return Restricted, "the agent has a setting for " + rule.String()
	}
	if glob, ok := r.protectedPath(plan); ok {
		return Restricted, "the rule on the files " + glob + " could apply to it"
	}
	return r.judgeAllow(plan, program)
}

// JudgeNested returns the verdict, and its reason, on commands that the line itself hands to wtk, as
// in `wtk bypass git push`, which the agent's own check cannot see.
func (r Rules) JudgeNested(plan shell.Plan) (Verdict, string) {
	var hidden, seen []string
	for _, command := range plan.Commands {
		at := slices.IndexFunc(command.Words, shell.IsWtk)
		if at < 0 || at > 0 && !shell.IsWtk(command.Route.Args[0]) {
			continue
		}
		hidden, seen = append(hidden, suffixes(command.Words[at+1:])...), append(seen, command.Text)
	}
	// A rule that matches in the open, such as a catch-all, is the agent's to weigh against its others.
	blind := func(rules []Pattern) []Pattern {
		return slices.DeleteFunc(slices.Clone(rules), func(p Pattern) bool { return !slices.ContainsFunc(seen, p.misses) })
	}
	if rule, ok := first(blind(r.Deny), Pattern.matches, hidden); ok {
		return Denied, "the deny rule " + rule.String() + " matches the command given to wtk"
	}
	if rule, ok := first(blind(r.Ask), Pattern.matches, hidden); ok {
		return Asked, "the ask rule " + rule.String() + " matches the command given to wtk"
	}
	return Unaffected, ""
}

func (r Rules) protectedPath(plan shell.Plan) (string, bool) {
	reads := func(c shell.Command) bool { return c.Route.Effect == registry.ReadOnly && c.Source == "" }
	for _, glob := range r.ProtectedPaths {
		pieces := strings.FieldsFunc(glob, func(c rune) bool { return strings.ContainsRune("*?[]{},/~", c) })
		named := func(piece string) bool { return strings.Trim(piece, ".") != "" && strings.Contains(plan.Line, piece) }
		if slices.ContainsFunc(plan.Wrapped(), reads) || len(pieces) > 0 && named(pieces[len(pieces)-1]) {
			return glob, true
		}
	}
	return "", false
}

// spellings lists the texts that an agent might test for a command: as typed,
// unquoted, and with any launchers, folder or leading flags taken off.
func spellings(command shell.Command) []string {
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
