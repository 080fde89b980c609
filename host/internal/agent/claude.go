package agent

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/hook"
	"github.com/wtk-project/wtk/host/internal/sandbox"
)

func claude() Agent {
	return Agent{
		Name: "claude", Title: "Claude Code", Rules: claudeRules,
		variable: "CLAUDECODE", limits: condense.Limits{Success: 30_000, Failure: 10_000, Previewed: true},
		programs: []string{"claude"}, home: claudeHome(), userAgent: "claude", transcripts: claudeTranscripts,
		targets: claudeTargets, obstacles: claudeObstacles, sample: claudeSample("PreToolUse", "Bash"), answer: claudeAnswer,
	}
}

func claudeTargets(s Setup) []settings.Target {
	dir, command := s.folder(claudeHome(), ".claude"), s.hookCommand("claude", "--paired")
	return []settings.Target{
		{Path: filepath.Join(dir, "settings.json"), Edit: settings.Hooks{Strict: true, Entries: []settings.Entry{
			settings.Nested("Bash", command, "hooks", "PreToolUse"),
			settings.Nested(claudeAfterMatcher, command, "hooks", "PostToolUse"),
		}}},
		s.noteFile(filepath.Join(dir, "rules", "wtk.md")),
	}
}

func claudeObstacles(s Setup) []string {
	path := filepath.Join(s.folder(claudeHome(), ".claude"), "settings.json")
	var set struct{ DisableAllHooks bool }
	if settings.Decode(path, &set) == nil && set.DisableAllHooks {
		return []string{"disableAllHooks is on; remove it from " + path}
	}
	return nil
}

// claudeSample makes sample events for Claude Code and the agents that copy its input.
func claudeSample(event, tool string) func(line, dir string) any {
	return func(line, dir string) any {
		return map[string]any{"hook_event_name": event, "cwd": dir, "tool_name": tool, "tool_input": map[string]any{"command": line}}
	}
}

func claudeAnswer(h hook.Host, event object) any {
	// Copilot loads Claude Code's settings too, and unlike it stamps each event with the time.
	if event["timestamp"] != nil {
		return copilotAnswer(h, event)
	}
	if event.text("tool_name") != "Bash" && event.text("hook_event_name") == "PostToolUse" {
		return claudeResult(h, event)
	}
	input := event.child("tool_input")
	if event.text("tool_name") != "Bash" || input.flag("run_in_background") {
		return nil
	}
	call := hook.Call{Agent: Reader("claude"), Line: input.text("command"), Dir: event.text("cwd")}
	call.Rules = func() hook.Rules {
		rules := claudeRules(call.Dir)
		rules.SkipsPrompts = event.text("permission_mode") == "bypassPermissions"
		return rules
	}
	switch event.text("hook_event_name") {
	case "PreToolUse", "":
		return claudeBefore(h.Before(call), input, event.text("permission_mode"))
	case "PostToolUse":
		return claudeAfter(h, call, event.child("tool_response"))
	}
	return nil
}

// claudeReply wraps fields in the envelope that Claude Code, and the agents that copy it, expect.
func claudeReply(event string, fields map[string]any) any {
	fields["hookEventName"] = event
	return map[string]any{"hookSpecificOutput": fields}
}

func claudeBefore(d hook.Decision, input object, mode string) any {
	if d.Enforce {
		decision := map[hook.Verdict]string{hook.Denied: "deny", hook.Asked: "ask"}[d.Verdict]
		return claudeReply("PreToolUse", map[string]any{"permissionDecision": decision, "permissionDecisionReason": "wtk: " + d.Reason})
	}
	if d.Recall != "" && !input.flag("dangerouslyDisableSandbox") {
		d.Line, d.Verdict, d.Reason, mode = d.Recall, hook.Allowed, "it only shows output that wtk hid", ""
	}
	// In other modes, such as plan and auto, an allow rule is not the last word.
	rulesDecide := slices.Contains([]string{"", "default", "acceptEdits", "dontAsk", "bypassPermissions"}, mode)
	if d.Line == "" || d.Allow() && (!rulesDecide || input.flag("dangerouslyDisableSandbox")) {
		return nil
	}
	fields := map[string]any{"updatedInput": input.with("command", d.Line)}
	if d.Allow() {
		fields["permissionDecision"], fields["permissionDecisionReason"] = "allow", "wtk: "+d.Reason
	}
	return claudeReply("PreToolUse", fields)
}

func claudeAfter(h hook.Host, call hook.Call, response object) any {
	if response.flag("interrupted") || response.flag("isImage") {
		return nil
	}
	output := []byte(response.text("stdout"))
	if saved := response.text("persistedOutputPath"); saved != "" { // stdout is then only the start
		if output = readWhole(saved, sandbox.MaxInput); output == nil {
			return nil
		}
	}
	shown := h.After(call, output, new(0)) // a failure has an event of its own
	if shown == nil || len(shown) > Reader("claude").Success {
		return nil
	}
	delete(response, "persistedOutputPath")
	delete(response, "persistedOutputSize")
	replacement := response.with("stdout", string(shown))
	replacement["stderr"], replacement["interrupted"] = response.text("stderr"), false
	return claudeReply("PostToolUse", map[string]any{"updatedToolOutput": replacement})
}

// readWhole gives a file's content, or nil if it cannot be read or is over the limit.
func readWhole(path string, limit int) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil || len(data) > limit {
		return nil
	}
	return data
}
