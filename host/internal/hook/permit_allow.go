package hook

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/hook/shell"
	"github.com/wtk-project/wtk/registry"
)

// anyCommand is a text that only a catch-all matches.
const anyCommand = "\x00"

// Restricts reports whether a rule other than an allow rule may bear on the line.
func (v Verdict) Restricts() bool { return v == Asked || v == Restricted || v == Denied }

// judgeAllow weighs the allow rules, for a line that nothing restricts.
func (r Rules) judgeAllow(plan shell.Plan, program string) (Verdict, string) {
	const newPrompt = "allow rules cover it at least in part, so a prefix could change whether the agent asks"
	if r.SkipsPrompts {
		return Unaffected, "the agent asks about nothing in this mode"
	}
	possible := slices.Concat(r.Allow, r.MaybeAllow)
	if len(possible) == 0 {
		return Unaffected, "no rule covers it"
	}
	certain := r.MayPrompt == nil || !r.MayPrompt(plan)
	if certain && !r.CannotApprove && r.allowsAll(plan) {
		return Allowed, "the user's rules allow every part of it"
	}
	if r.allows(anyCommand) && certain {
		return Unaffected, "the user's rules allow any command"
	}
	allowedBothWays := len(plan.Wrapped()) > 0
	for _, command := range plan.Wrapped() {
		prefix := command.Prefix(program)
		// A rule for all of wtk would wave through what needs approval as typed.
		if anyMatch(possible, Pattern.matches, prefix+anyCommand) && !r.allows(command.Text) {
			return Restricted, "an allow rule covers everything behind " + strings.TrimSpace(prefix)
		}
		allowedBothWays = allowedBothWays && r.allows(command.Text) && r.allows(prefix+command.Text)
	}
	if allowedBothWays && certain {
		return Unaffected, "the user's rules allow it with and without the prefix"
	}
	for _, command := range plan.Commands {
		asks := command.Source == "" && (command.SkipReason == "" || command.Route.Condenses() && command.Route.Effect != registry.ReadOnly)
		if asks && !anyMatch(possible, Pattern.couldMatch, spellings(command)...) {
			return Unaffected, "no rule covers " + command.Text
		}
	}
	return Uncertain, newPrompt
}

func (r Rules) allows(text string) bool { return anyMatch(r.Allow, Pattern.matches, text) }

// allowsAll reports whether rules allow each part of a line that needs one, and some part does.
func (r Rules) allowsAll(plan shell.Plan) bool {
	byRule := false
	for _, command := range plan.Commands {
		if r.allows(command.Text) || r.StripWrappers != nil && r.allows(r.StripWrappers(command)) {
			byRule = true
		} else if r.AutoApproves == nil || !r.AutoApproves(command) {
			return false
		}
	}
	return byRule && plan.Plain
}
