package agent

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
	"github.com/wtk-project/wtk/host/internal/sandbox"
)

func claude() Agent {
	return Agent{
		Name: "claude", Title: "Claude Code", Rules: claudeRules, noticeField: "systemMessage",
		variable: "CLAUDECODE", limits: claudeDefaultLimits, configuredLimits: claudeLimits, checks: claudeChecks,
		programs: []string{"claude"}, home: claudeHome(), userAgent: "claude", transcripts: claudeTranscripts,
		conversationVariable: "CLAUDE_CODE_SESSION_ID", callID: shellCallID,
		targets: claudeTargets, obstacles: claudeObstacles,
		sample: claudeSample("PreToolUse", "Bash"), answer: claudeAnswer,
	}
}

func claudeTargets(s Setup) []settings.Target {
	dir, command := s.folder(claudeHome(), ".claude"), s.hookCommand("claude", "--paired")
	targets := []settings.Target{
		{Path: filepath.Join(dir, "settings.json"), Edit: settings.Hooks{Strict: true, Entries: []settings.Entry{
			settings.Nested("Bash", command, "hooks", "PreToolUse"),
			settings.Nested(claudeAfterMatcher, command, "hooks", "PostToolUse"),
		}}},
		s.noteFile(filepath.Join(dir, "rules", "wtk.md")),
	}
	// The hooks stay beside the mod: they add the prefix, and take over wherever it does not load.
	mod := claudeModTargets(s, dir)
	if slices.ContainsFunc(mod, isInstalled) || readClaudeSettings(s.Project).modBan() == "" {
		return append(targets, mod...)
	}
	return targets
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
		return map[string]any{
			"hook_event_name": event, "cwd": dir, "tool_name": tool, "tool_input": map[string]any{"command": line},
		}
	}
}

func claudeAnswer(h hook.Host, event object) any {
	// Copilot loads Claude Code's settings too, and unlike it stamps each event with the time.
	if event["timestamp"] != nil {
		return copilotAnswerAsClaude(h, event)
	}
	name := event.text("hook_event_name")
	switch {
	case name == "ModCall":
		writeClaudeNote(event)
	case name == "ModResult":
		return claudeModResult(h, event)
	case event.text("tool_name") != "Bash":
		if name == "PostToolUse" {
			return claudeResult(h, event)
		}
	case event.child("tool_input").flag("run_in_background"):
	case name == "PreToolUse" || name == "":
		return claudePreToolUse(h, event)
	case name == "PostToolUse":
		return claudePostToolUse(h, event)
	}
	return nil
}

func claudeCall(event object) hook.Call {
	return hook.Call{
		Agent: Reader("claude"), Line: event.child("tool_input").text("command"),
		Dir: event.text("cwd"), Conversation: event.text("session_id"),
	}
}

// claudeRuleModes are the permission modes in which rules have the last word, as they do not in plan or auto mode.
var claudeRuleModes = []string{"", "default", "acceptEdits", "dontAsk", "bypassPermissions"}

func claudePreToolUse(h hook.Host, event object) any {
	facts, modIsRunning := readClaudeNote(event)
	if isSample := claudeNoteOf(event) == ""; !isSample {
		recordClaudeRoute(modIsRunning)
	}
	call, mode := claudeCall(event), event.text("permission_mode")
	call.Rules = func() hook.Rules {
		rules := claudeRules(call.Dir)
		rules.Own, rules.SkipsPrompts = facts.Verdict, mode == "bypassPermissions"
		rules.WeighsText = !slices.Contains(claudeRuleModes, mode)
		rules.CannotApprove = rules.WeighsText && mode != "auto" // in plan mode a hook's approval is ignored
		return rules
	}
	h.Paired = h.Paired || modIsRunning
	d := h.Before(call)
	if facts.ForProgram {
		d.Line = ""
	}
	return claudeBefore(d, event.child("tool_input"))
}

// claudeReply wraps fields in the envelope that Claude Code, and the agents that copy it, expect.
func claudeReply(event string, fields map[string]any) any {
	fields["hookEventName"] = event
	return map[string]any{"hookSpecificOutput": fields}
}

// claudeBefore returns the reply to the event before a run, or nil to leave the call alone.
func claudeBefore(d hook.Decision, input object) any {
	if d.Enforce {
		return enforcementReply(d)
	}
	if d.Recall != "" {
		d.Line, d.Verdict, d.Reason = d.Recall, hook.Allowed, "it only shows output that wtk hid"
	}
	// An approval would also skip the question whether the command may leave the sandbox.
	if d.Line == "" || d.Allow() && input.flag("dangerouslyDisableSandbox") {
		return nil
	}
	fields := map[string]any{}
	if d.Line != input.text("command") { // even an equal one would displace another hook's
		fields["updatedInput"] = input.with("command", d.Line)
	}
	if d.Allow() {
		fields["permissionDecision"], fields["permissionDecisionReason"] = "allow", "wtk: "+d.Reason
	}
	return claudeReply("PreToolUse", fields)
}

// claudePostToolUse condenses a success where the mod does not. A failure has an event that can replace nothing.
func claudePostToolUse(h hook.Host, event object) any {
	if _, modIsRunning := readClaudeNote(event); modIsRunning {
		return nil
	}
	call, response := claudeCall(event), event.child("tool_response")
	output, configured := claudeOutput(response), readClaudeSettings(call.Dir)
	if len(output) == 0 || h.CouldDisplace(call, configured.userHooks()) {
		return nil
	}
	call.Agent.Limits = configured.limits()
	shown := h.After(call, output, new(0))
	if shown == nil || len(shown) > call.Agent.Success {
		return nil
	}
	delete(response, "persistedOutputPath")
	delete(response, "persistedOutputSize")
	replacement := response.with("stdout", string(shown))
	replacement["stderr"], replacement["interrupted"] = response.text("stderr"), false
	return claudeReply("PostToolUse", map[string]any{"updatedToolOutput": replacement})
}

// claudeOutput returns all that a successful command printed, or nil if it is not text or has not ended.
func claudeOutput(response object) []byte {
	if response.flag("interrupted") || response.flag("isImage") || response.text("backgroundTaskId") != "" {
		return nil
	}
	if saved := response.text("persistedOutputPath"); saved != "" { // stdout is then only the start
		return readWhole(saved, sandbox.MaxInput)
	}
	return []byte(response.text("stdout"))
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
