package agent

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
)

func vibe() Agent {
	return Agent{
		Name: "vibe", Title: "Mistral Vibe", Rules: vibeRules,
		programs: []string{"vibe"}, home: vibeHome(),
		targets: vibeTargets, sample: claudeSample("pre_tool", "bash"), answer: vibeAnswer,
	}
}

func vibeHome() string { return userFolder("VIBE_HOME", ".vibe") }

func vibeTargets(s Setup) []settings.Target {
	table := "[[hooks]]\nname = \"wtk\"\ntype = \"pre_tool\"\nmatch = \"bash\"\ncommand = " + settings.Quote(s.hookCommand("vibe")) + "\n"
	return []settings.Target{{Path: filepath.Join(s.folder(vibeHome(), ".vibe"), "hooks.toml"), Edit: settings.TOML(table)}}
}

// vibeRules also reads every agent profile, since no event says which is in use.
func vibeRules(dir string) hook.Rules {
	rules := hook.Rules{CannotApprove: true}
	folders := append([]string{vibeHome()}, namedFoldersUp(dir, ".vibe")...)
	for _, folder := range slices.Compact(folders) {
		for _, path := range append(filesIn(filepath.Join(folder, "agents"), ".toml"), filepath.Join(folder, "config.toml")) {
			var file struct {
				Tools struct {
					Bash struct {
						Allowlist, Denylist []string
						Standalone          []string `toml:"denylist_standalone"`
						Sensitive           []string `toml:"sensitive_patterns"`
					}
				}
			}
			rules.Fault = errors.Join(rules.Fault, settings.DecodeTOML(path, &file))
			bash := file.Tools.Bash
			rules.MaybeAllow = append(rules.MaybeAllow, prefixPatterns(bash.Allowlist)...)
			rules.Ask = append(rules.Ask, prefixPatterns(bash.Sensitive)...)
			rules.Deny = append(rules.Deny, prefixPatterns(bash.Denylist)...)
			for _, command := range bash.Standalone {
				rules.Deny = append(rules.Deny, hook.RegexpPattern("^"+regexp.QuoteMeta(command)+"$"))
			}
		}
	}
	return rules
}

func vibeAnswer(h hook.Host, event object) any {
	input := event.child("tool_input")
	if !isBefore(event, "pre_tool", "bash") {
		return nil
	}
	h.Paired = true // Vibe's default allowlist holds read-only commands
	switch d := h.Before(callWith(vibeRules, "vibe", input.text("command"), event.text("cwd"))); {
	case d.Enforce:
		return map[string]any{"decision": "deny", "reason": refusal(d)}
	case d.Line != "":
		return map[string]any{"hook_specific_output": map[string]any{"tool_input": input.with("command", d.Line)}}
	}
	return nil
}
