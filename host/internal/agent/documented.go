package agent

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// isBefore reports whether event is the one of this name for this tool.
func isBefore(event object, name, tool string) bool {
	return event.text("tool_name") == tool && strings.EqualFold(cmp.Or(event.text("hook_event_name"), name), name)
}

// versionedHooks is a hooks.json in dir that must state its version.
func versionedHooks(dir string, entry settings.Entry) settings.Target {
	return settings.Target{Path: filepath.Join(dir, "hooks.json"), Edit: settings.Hooks{Base: map[string]any{"version": 1}, Entries: []settings.Entry{entry}}}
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
