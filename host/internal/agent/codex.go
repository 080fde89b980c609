package agent

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/hook"
)

func codex() Agent {
	return Agent{
		Name: "codex", Title: "Codex", Rules: codexRules, AsksTrust: true, noticeField: "systemMessage",
		variable: "CODEX_THREAD_ID", limits: condense.Limits{Success: 40_000, Failure: 40_000},
		programs: []string{"codex"}, home: codexHome(), userAgent: "codex", transcripts: codexTranscripts,
		conversationVariable: "CODEX_THREAD_ID",
		callID:               func() string { return os.Getenv("CODEX_TOOL_CALL_ID") },
		targets:              codexTargets, obstacles: codexObstacles, checks: codexChecks, configuredLimits: codexLimits,
		sample: claudeSample("PreToolUse", "Bash"), answer: codexAnswer,
	}
}

func codexHome() string { return userFolder("CODEX_HOME", ".codex") }

func codexHooksFile(s Setup) string {
	return filepath.Join(s.folder(codexHome(), ".codex"), "hooks.json")
}

func codexTargets(s Setup) []settings.Target {
	entry := settings.Nested("Bash", s.hookCommand("codex"), "hooks", "PreToolUse")
	hooks := settings.Hooks{Strict: true, Entries: []settings.Entry{entry}}
	return append([]settings.Target{{Path: codexHooksFile(s), Edit: hooks}}, codexNotes(s)...)
}

// A codexHook is a hook as Codex hashes it: these members in this order, with its defaults filled in.
type codexHook struct {
	Async   bool   `json:"async"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"`
	Type    string `json:"type"`
}

// codexObstacles looks for the record that Codex keeps once the user trusts a hook. It is keyed by the hook's position.
func codexObstacles(s Setup) []string {
	var file struct {
		Hooks struct {
			PreToolUse []struct {
				Matcher string
				Hooks   []codexHook
			}
		}
	}
	_ = settings.Decode(codexHooksFile(s), &file)
	config, _ := readCodexConfig(filepath.Join(codexHome(), "config.toml"))
	for i, group := range file.Hooks.PreToolUse {
		for j, entry := range group.Hooks {
			state := config.Hooks.State[fmt.Sprintf("%s:pre_tool_use:%d:%d", codexHooksFile(s), i, j)]
			off := state.Enabled != nil && !*state.Enabled
			skipped := off || state.TrustedHash != entry.hash(group.Matcher)
			if strings.Contains(entry.Command, " hook codex") && skipped {
				return []string{"Codex skips a hook that is untrusted or switched off, and says nothing; " +
					"start codex, enter /hooks and trust wtk's"}
			}
		}
	}
	return nil
}

func (h codexHook) hash(matcher string) string {
	const defaultTimeout = 600
	h.Timeout = cmp.Or(h.Timeout, defaultTimeout)
	identity, _ := encode(map[string]any{"event_name": "pre_tool_use", "hooks": []codexHook{h}, "matcher": matcher})
	return fmt.Sprintf("sha256:%x", sha256.Sum256(bytes.TrimSpace(identity)))
}

func codexAnswer(h hook.Host, event object) any {
	input := event.child("tool_input")
	if event.text("tool_name") != "Bash" || cmp.Or(event.text("hook_event_name"), "PreToolUse") != "PreToolUse" {
		return nil
	}
	if runtime.GOOS != "windows" {
		h.Program = config.ProgramPath() // commands run in a login shell, which may reset PATH
	}
	id, turn := event.text("tool_use_id"), readCodexTurn(event.text("transcript_path"))
	// Only the turn shows a policy that was set by a flag, a profile or a command.
	if h.Paired = turn.approvalPolicy == "untrusted"; turn.approvalPolicy == "" {
		h.Paired = codexAsksUnlessReading(event.text("cwd"))
	}
	rules := func(dir string) hook.Rules {
		rules := codexCommandRules(dir)
		origins, _ := turn.origins(id)
		rules.WrapsAny, rules.Refers = !h.Paired, len(origins) > 0 && h.Config.Context.Enabled
		rules.IsFunction = codexFunctions(event.text("session_id"))
		return rules
	}
	d := h.Before(callWith(rules, "codex", input.text("command"), event.text("cwd")))
	if !turn.reachesModel(id) || turn.asksToLeaveSandbox(id) {
		d.Line = ""
	}
	if slices.ContainsFunc(d.Plan.Commands, hidesRemoval) {
		d = hook.Decision{Verdict: hook.Asked, Reason: "Codex asks about a forced rm", Enforce: true}
	}
	if d.Enforce {
		return codexReply("deny", "permissionDecisionReason", refusal(d))
	}
	line := cmp.Or(d.Line, d.Recall)
	if line == "" {
		return nil
	}
	// Codex drops a rewrite that comes without "allow", which grants nothing there.
	return codexReply("allow", "updatedInput", input.with("command", line))
}

func codexReply(decision, key string, value any) any {
	return claudeReply("PreToolUse", map[string]any{"permissionDecision": decision, key: value})
}
