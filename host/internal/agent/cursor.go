package agent

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
)

func cursor() Agent {
	return Agent{
		Name: "cursor", Title: "Cursor", Rules: cursorRules, Advice: unreadRules("the lists in Cursor's settings window"),
		programs: []string{"cursor", "cursor-agent"}, home: cursorHome(),
		targets: cursorTargets, sample: claudeSample("preToolUse", "Shell"), answer: cursorAnswer,
	}
}

func cursorHome() string { return userFolder("", ".cursor") }

func cursorTargets(s Setup) []settings.Target {
	entry := settings.Entry{At: []string{"hooks", "preToolUse"}, Value: map[string]string{"matcher": "Shell", "command": s.hookCommand("cursor")}}
	return []settings.Target{versionedHooks(s.folder(cursorHome(), ".cursor"), entry)}
}

var (
	cursorShellRules = ruleSyntax{tools: []string{"Shell"}, ignoreCase: true}
	cursorReadRules  = ruleSyntax{tools: []string{"Read"}, ignoreCase: true}
)

// cursorRules reads the CLI's lists and the editor's. No event says which of the two is in force, so neither is answered for.
func cursorRules(dir string) hook.Rules {
	rules := hook.Rules{CannotApprove: true}
	paths := []string{filepath.Join(userFolder("CURSOR_CONFIG_DIR", ".cursor"), "cli-config.json"), filepath.Join(cursorHome(), "permissions.json")}
	for _, folder := range namedFoldersUp(dir, ".cursor") {
		paths = append(paths, filepath.Join(folder, "cli.json"), filepath.Join(folder, "permissions.json"))
	}
	patterns := func(entries []string) (all []hook.Pattern) {
		for _, entry := range entries { // a colon parts a command from its arguments, unless it is in one
			all = append(all, prefixPattern(entry), prefixPattern(strings.Replace(entry, ":", " ", 1)))
		}
		return all
	}
	for _, path := range paths {
		var file struct {
			Permissions       struct{ Allow, Deny []string }
			TerminalAllowlist []string
		}
		rules.Fault = errors.Join(rules.Fault, settings.Decode(path, &file))
		rules.Deny = append(rules.Deny, patterns(cursorShellRules.specifiers(file.Permissions.Deny))...)
		rules.MaybeAllow = append(rules.MaybeAllow, patterns(append(cursorShellRules.specifiers(file.Permissions.Allow), file.TerminalAllowlist...))...)
		rules.ProtectedPaths = append(rules.ProtectedPaths, cursorReadRules.specifiers(file.Permissions.Deny)...)
	}
	return rules
}

func cursorAnswer(h hook.Host, event object) any {
	input, unchanged := event.child("tool_input"), struct{}{}
	if !isBefore(event, "preToolUse", "Shell") || input.flag("is_background") {
		return unchanged
	}
	dir := event.text("cwd")
	if roots := field[[]string](event, "workspace_roots"); dir == "" && len(roots) > 0 {
		dir = roots[0]
	}
	switch d := h.Before(callWith(cursorRules, "cursor", input.text("command"), absolute(dir, input.text("working_directory")))); {
	case d.Enforce:
		return map[string]any{"permission": "deny", "user_message": refusal(d), "agent_message": refusal(d)}
	case d.Line != "":
		return map[string]any{"updated_input": input.with("command", d.Line)}
	}
	return unchanged
}
