package agent

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// vscodeBefore rewrites without a decision, so VS Code asks once, as it would have, or not at all.
func vscodeBefore(h hook.Host, input object, dir string) any {
	if input.flag("isBackground") || input.text("mode") == "async" {
		return nil
	}
	h.Paired = true // VS Code runs the read-only commands that it knows without asking
	return rewriteReply(h.Before(callWith(vscodeRules, "copilot", input.text("command"), dir)), input)
}

// vscodeRules reads chat.tools.terminal.autoApprove, whose keys are commands or /expressions/.
func vscodeRules(dir string) hook.Rules {
	rules := hook.Rules{CannotApprove: true}
	config, _ := os.UserConfigDir()
	stable, insiders := filepath.Join(config, "Code", "User"), filepath.Join(config, "Code - Insiders", "User")
	for _, folder := range []string{stable, insiders, filepath.Join(dir, ".vscode")} {
		var file object
		rules.Fault = errors.Join(rules.Fault, settings.Decode(filepath.Join(folder, "settings.json"), &file))
		entries := file.child("chat.tools.terminal.autoApprove")
		for key := range entries {
			pattern := prefixPattern(key)
			end := strings.LastIndexByte(key, '/')
			if isRegexp := end > 0 && key[0] == '/' && strings.Trim(key[end+1:], "dgimsuvy") == ""; isRegexp {
				pattern = hook.RegexpPattern(key[1:end])
			}
			if entries.flag(key) || entries.child(key).flag("approve") {
				rules.Allow = append(rules.Allow, pattern)
			} else if string(entries[key]) != "null" {
				rules.Ask = append(rules.Ask, pattern)
			}
		}
	}
	return rules
}
