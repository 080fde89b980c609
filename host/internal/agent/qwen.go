package agent

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// qwen applies neither a hook's changed input nor its changed output, so a rules file asks the model to type
// the prefix. Its hook only holds the commands behind that prefix to the user's rules.
func qwen() Agent {
	return Agent{
		Name: "qwen", Title: "Qwen Code", Rules: qwenRules, Advice: typedPrefixAdvice("Qwen Code"),
		variable: "QWEN_CODE", limits: limitOf(25_000), userAgent: "qwencode",
		programs: []string{"qwen"}, home: qwenHome(), targets: qwenTargets, answer: qwenAnswer,
	}
}

func qwenHome() string { return userFolder("QWEN_HOME", ".qwen") }

func qwenTargets(s Setup) []settings.Target {
	dir := s.folder(qwenHome(), ".qwen")
	entry := settings.Nested(geminiShell, s.hookCommand("qwen"), "hooks", "PreToolUse")
	return []settings.Target{
		{Path: filepath.Join(dir, "settings.json"), Edit: settings.Hooks{Entries: []settings.Entry{entry}}},
		ruleFile(s, filepath.Join(dir, "rules"), ""),
	}
}

var qwenShellRules = ruleSyntax{tools: []string{"Bash", "Shell", "ShellTool", geminiShell}}

func qwenRules(dir string) hook.Rules {
	rules := hook.Rules{CannotApprove: true}
	patterns := func(lists ...[]string) (all []hook.Pattern) {
		for _, list := range lists {
			for _, command := range qwenShellRules.specifiers(list) {
				all = append(all, prefixPattern(strings.TrimSuffix(strings.TrimSuffix(command, ":*"), " *")))
			}
		}
		return all
	}
	for _, folder := range append([]string{"/etc/qwen-code", qwenHome()}, namedFoldersUp(dir, ".qwen")...) {
		var file struct {
			Permissions struct{ Allow, Ask, Deny []string }
			Tools       struct{ Allowed, Exclude []string }
		}
		rules.Fault = errors.Join(rules.Fault, settings.Decode(filepath.Join(folder, "settings.json"), &file))
		rules.Allow = append(rules.Allow, patterns(file.Permissions.Allow, file.Tools.Allowed)...)
		rules.Ask = append(rules.Ask, patterns(file.Permissions.Ask)...)
		rules.Deny = append(rules.Deny, patterns(file.Permissions.Deny, file.Tools.Exclude)...)
	}
	// "Always allow" saves a rule for the whole program. Until there is one, Qwen Code asks by itself.
	_, rules.ApprovesByProgram = rules.CatchAllFor(config.ProgramName(), config.ProgramPath())
	return rules
}

func qwenAnswer(h hook.Host, event object) any {
	if !isEvent(event, "PreToolUse", geminiShell) {
		return nil
	}
	call := hook.Call{Agent: Reader("qwen"), Line: event.child("tool_input").text("command"), Dir: event.text("cwd")}
	call.Rules = func() hook.Rules {
		rules := qwenRules(call.Dir)
		rules.SkipsPrompts = event.text("permission_mode") == "yolo"
		return rules
	}
	return enforcementReply(h.Before(call))
}
