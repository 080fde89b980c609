package agent

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
)

const antigravityCLI = "antigravity-cli"

func antigravity() Agent {
	return Agent{
		Name: "antigravity", Title: "Antigravity", Rules: antigravityRules,
		Advice:   unreadRules("the Antigravity editor's lists"),
		programs: []string{"agy", "antigravity"}, home: userFolder("", ".gemini", antigravityCLI),
		targets: antigravityTargets, sample: antigravitySample, answer: antigravityAnswer,
	}
}

func antigravityTargets(s Setup) []settings.Target {
	dir := s.folder(userFolder("", ".gemini", "config"), ".agents")
	entry := settings.Nested("run_command", s.hookCommand("antigravity"), "wtk", "PreToolUse")
	return []settings.Target{
		{Path: filepath.Join(dir, "hooks.json"), Edit: settings.Hooks{Entries: []settings.Entry{entry}}},
		{Path: filepath.Join(dir, "plugins", "rtk", "hooks.json"), Edit: settings.Hooks{}},
	}
}

func antigravitySample(line, dir string) any {
	args := map[string]any{"CommandLine": line, "Cwd": dir}
	return map[string]any{
		"toolCall":       map[string]any{"name": "run_command", "args": args},
		"transcriptPath": userFolder("", ".gemini", antigravityCLI, "transcript.jsonl"),
	}
}

var antigravityShellRules = ruleSyntax{tools: []string{"command", "unsandboxed"}, ignoreCase: true}

func antigravityRules(string) hook.Rules {
	var file struct {
		ToolPermission string
		Permissions    struct{ Allow, Ask, Deny []string }
	}
	err := settings.Decode(userFolder("", ".gemini", antigravityCLI, "settings.json"), &file)
	patterns := func(entries []string) (all []hook.Pattern) {
		for _, target := range antigravityShellRules.specifiers(entries) {
			if expression := strings.TrimPrefix(target, "regex:"); strings.ContainsAny(expression, `.|([\`) {
				all = append(all, hook.RegexpPattern("^(?:"+expression+")"))
			}
			all = append(all, prefixPattern(target))
		}
		return all
	}
	rules := hook.Rules{
		MaybeAllow: patterns(file.Permissions.Allow),
		Ask:        patterns(file.Permissions.Ask), Deny: patterns(file.Permissions.Deny),
		Fault: err, CannotApprove: true, SkipsPrompts: file.ToolPermission == "always-proceed",
	}
	if !slices.Contains([]string{"", "request-review", "strict", "always-proceed"}, file.ToolPermission) {
		rules.NeverWrap = []hook.Pattern{"*"} // whether it asks depends on more than a hook can know
	}
	return rules
}

// antigravityAnswer has to send a decision with a rewrite, so it sends the one that Antigravity would make.
func antigravityAnswer(h hook.Host, event object) any {
	call := event.child("toolCall")
	args := call.child("args")
	if call.text("name") != "run_command" || args.flag("IsDaemon") || args.flag("RunPersistent") {
		return nil
	}
	rules, decision := antigravityRules(""), "ask"
	// The settings that were read are the CLI's, and grant nothing in the editor.
	fromCLI := strings.Contains(filepath.ToSlash(event.text("transcriptPath")), "/.gemini/"+antigravityCLI+"/")
	if rules.SkipsPrompts && fromCLI {
		decision = "allow"
	} else {
		rules.SkipsPrompts = false
	}
	switch d := h.Before(callUnder(rules, "antigravity", args.text("CommandLine"), args.text("Cwd"))); {
	case d.Enforce:
		return map[string]any{"decision": "deny", "reason": refusal(d)}
	case d.Line != "":
		return map[string]any{"decision": decision, "overwrite": args.with("CommandLine", d.Line)}
	}
	return nil
}
