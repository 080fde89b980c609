package agent

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// isEvent reports whether event is the one of this name for this tool. One that has no name is taken for it.
func isEvent(event object, name, tool string) bool {
	return event.text("tool_name") == tool && strings.EqualFold(cmp.Or(event.text("hook_event_name"), name), name)
}

// enforcementReply returns, in Claude Code's dialect, the denial or the prompt for a command that the line
// hands to wtk. It returns nil if there is none.
func enforcementReply(d hook.Decision) any {
	if !d.Enforce {
		return nil
	}
	decision := map[hook.Verdict]string{hook.Denied: "deny", hook.Asked: "ask"}[d.Verdict]
	return claudeReply("PreToolUse", map[string]any{
		"permissionDecision": decision, "permissionDecisionReason": "wtk: " + d.Reason,
	})
}

// rewriteReply returns, in Claude Code's dialect, a reply that changes the command and approves nothing, or nil.
func rewriteReply(d hook.Decision, input object) any {
	if d.Enforce || d.Line == "" || d.Allow() {
		return enforcementReply(d)
	}
	return claudeReply("PreToolUse", map[string]any{"updatedInput": input.with("command", d.Line)})
}

// versionedHooks is a hooks.json in dir that must state its version.
func versionedHooks(dir string, entry settings.Entry) settings.Target {
	hooks := settings.Hooks{Base: map[string]any{"version": 1}, Entries: []settings.Entry{entry}}
	return settings.Target{Path: filepath.Join(dir, "hooks.json"), Edit: hooks}
}

func prefixPatterns(prefixes []string) (patterns []hook.Pattern) {
	for _, prefix := range prefixes {
		patterns = append(patterns, prefixPattern(prefix))
	}
	return patterns
}

// unreadRules is the advice for an agent that keeps rules where no hook can read them.
func unreadRules(where string) string {
	return "wtk cannot read " + where + ", and a prefix hides a command from them.\n" +
		"Put the commands that they allow or deny in hooks.exclude_commands, and never allow all of wtk."
}
