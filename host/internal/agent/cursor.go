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
		Name: "cursor", Title: "Cursor", Rules: cursorRules,
		Advice:   unreadRules("the lists in Cursor's settings window"),
		programs: []string{"cursor", "cursor-agent"}, home: cursorHome(),
		targets: cursorTargets, sample: claudeSample("preToolUse", "Shell"), answer: cursorAnswer, emptyReply: "{}\n",
	}
}

func cursorHome() string { return userFolder("", ".cursor") }

func cursorTargets(s Setup) []settings.Target {
	// Cursor blocks the call if the hook prints nothing.
	command := strings.Replace(s.hookCommand("cursor"), settings.Guard, settings.JSONGuard, 1)
	entry := settings.Entry{
		At: []string{"hooks", "preToolUse"}, Value: map[string]string{"matcher": "Shell", "command": command},
	}
	return []settings.Target{versionedHooks(s.folder(cursorHome(), ".cursor"), entry)}
}

var (
	cursorShellRules = ruleSyntax{tools: []string{"Shell"}, ignoreCase: true}
	cursorReadRules  = ruleSyntax{tools: []string{"Read"}, ignoreCase: true}
)

// cursorRules reads the CLI's lists and the editor's. No event says which of the two is in force,
// so no allow rule is certain.
func cursorRules(dir string) hook.Rules {
	forced := func(name string) bool { return clientNamed(name, "CURSOR_VERSION").has("-f", "--force", "--yolo") }
	rules := hook.Rules{CannotApprove: true, SkipsPrompts: forced("cursor-agent") || forced("agent")}
	paths := []string{
		filepath.Join(userFolder("CURSOR_CONFIG_DIR", ".cursor"), "cli-config.json"),
		filepath.Join(cursorHome(), "permissions.json"),
	}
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
		allowed := append(cursorShellRules.specifiers(file.Permissions.Allow), file.TerminalAllowlist...)
		rules.MaybeAllow = append(rules.MaybeAllow, patterns(allowed)...)
		rules.ProtectedPaths = append(rules.ProtectedPaths, cursorReadRules.specifiers(file.Permissions.Deny)...)
	}
	return rules
}

func cursorAnswer(h hook.Host, event object) any {
	input := event.child("tool_input")
	if !isEvent(event, "preToolUse", "Shell") || input.flag("is_background") {
		return nil
	}
	dir := event.text("cwd")
	if roots := field[[]string](event, "workspace_roots"); dir == "" && len(roots) > 0 {
		dir = roots[0]
	}
	rules, dir := cursorRules(dir), absolute(dir, input.text("working_directory"))
	switch d := h.Before(callUnder(rules, "cursor", input.text("command"), dir)); {
	case d.Enforce:
		return map[string]any{"permission": "deny", "user_message": refusal(d), "agent_message": refusal(d)}
	case d.Line == "":
		return nil
	case rules.SkipsPrompts:
		return map[string]any{"permission": "allow", "updated_input": input.with("command", d.Line)}
	default: // some versions drop a rewrite without "allow", but that could skip a prompt
		return map[string]any{"updated_input": input.with("command", d.Line)}
	}
}
