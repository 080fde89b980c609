package hook

import (
	"slices"

	"github.com/wtk-project/wtk/host/internal/hook/shell"
)

// A UserHook is one of the user's other hooks on shell commands. A prefix would change the line that it
// is matched against and given, and a rewrite of its own would race with wtk's.
type UserHook struct {
	Name string  // its command, and where it is registered
	If   Pattern // the lines that it runs for
	// OnPrompt says that it runs only when the agent would ask about a line.
	OnPrompt bool
	// ReplacesResult says that it is able to replace a result, as wtk's hook does.
	ReplacesResult bool
}

// hookFor returns the first of the selected hooks that could run for a line, with or without its prefixes.
func (r Rules) hookFor(plan shell.Plan, program string, selected func(UserHook) bool) (UserHook, bool) {
	if len(r.UserHooks) == 0 {
		return UserHook{}, false
	}
	forms := loosely(everyForm(plan, program)...)
	at := slices.IndexFunc(r.UserHooks, func(h UserHook) bool {
		// An agent that cannot take a line apart runs the hook to be safe.
		return selected(h) && (!plan.Plain || forms.hasMatch(h.If))
	})
	if at < 0 {
		return UserHook{}, false
	}
	return r.UserHooks[at], true
}
