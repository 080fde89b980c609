package agent

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
	"github.com/wtk-project/wtk/internal/lazy"
)

// vibeLimit is how many characters Vibe keeps from the start of each stream, by default.
const vibeLimit = 16_000

func vibe() Agent {
	return Agent{
		Name: "vibe", Title: "Mistral Vibe", Rules: vibeRules, limits: limitOf(vibeLimit), userAgent: "mistral-vibe",
		programs: []string{"vibe"}, home: vibeHome(), targets: vibeTargets, answer: vibeAnswer,
	}
}

func vibeHome() string { return userFolder("VIBE_HOME", ".vibe") }

func vibeTargets(s Setup) []settings.Target {
	const table = "[[hooks]]\nname = %q\ntype = %q\nmatch = \"bash\"\ncommand = %s\n"
	command := settings.Quote(s.hookCommand("vibe", "--paired"))
	tables := fmt.Sprintf(table+"\n"+table, "wtk", "pre_tool", command, "wtk-results", "post_tool", command)
	path := filepath.Join(s.folder(vibeHome(), ".vibe"), "hooks.toml")
	return []settings.Target{{Path: path, Edit: settings.TOML(tables)}}
}

// vibeRules also reads every agent profile, since no event says which is in use.
func vibeRules(dir string) hook.Rules {
	rules := hook.Rules{CannotApprove: true, ApprovesByProgram: true, NeedsNoPrefix: true}
	folders := append([]string{vibeHome()}, namedFoldersUp(dir, ".vibe")...)
	for _, folder := range slices.Compact(folders) {
		profiles := filesIn(filepath.Join(folder, "agents"), ".toml")
		for _, path := range append(profiles, filepath.Join(folder, "config.toml")) {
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

// vibeAnswer never rewrites a command. After a run, the reason of a denial becomes the result, with no error flag.
func vibeAnswer(h hook.Host, event object) any {
	call := callWith(vibeRules, "vibe", event.child("tool_input").text("command"), event.text("cwd"))
	if isEvent(event, "pre_tool", "bash") {
		if d := h.Before(call); d.Enforce {
			return map[string]any{"decision": "deny", "reason": refusal(d)}
		}
	} else if isEvent(event, "post_tool", "bash") {
		call.Conversation = event.text("session_id")
		if text, changed := vibeResult(h, call, event); changed {
			return map[string]any{"decision": "deny", "reason": text}
		}
	}
	return nil
}

// vibeFailure matches the result of a command that failed: its status, its stderr and its stdout.
var vibeFailure = lazy.Regexp(`(?s)\nReturn code: (\d+)(?:\nStderr: (.*?))?(?:\nStdout: (.*?))?</tool_error>\z`)

// vibeResult condenses each stream where it stands in the result's text.
func vibeResult(h hook.Host, call hook.Call, event object) (text string, changed bool) {
	text, output := event.text("tool_output_text"), event.child("tool_output")
	exit, streams := 0, map[string]string{"\nstdout: ": output.text("stdout"), "\nstderr: ": output.text("stderr")}
	if failure := vibeFailure().FindStringSubmatch(text); failure != nil && event.text("tool_status") == "failure" {
		exit, _ = strconv.Atoi(failure[1])
		streams = map[string]string{"\nStderr: ": failure[2], "\nStdout: ": failure[3]}
	} else if event.text("tool_status") != "success" {
		return "", false
	}
	for label, stream := range streams {
		if stream == "" || strings.Count(text, label+stream) != 1 { // another hook may have changed the text
			continue
		}
		status := &exit
		if len(stream) >= vibeLimit-len("\n") { // its end is lost, so it may not show what the status stands for
			status = nil
		}
		call.Agent.Limits = limitOf(max(len(stream), vibeLimit))
		if shown, ok := condenseOutput(h, call, []byte(stream), status); ok {
			text, changed = strings.Replace(text, label+stream, label+shown, 1), true
		}
	}
	return text, changed
}
