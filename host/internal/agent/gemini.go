package agent

import (
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/hook"
)

const geminiShell = "run_shell_command"

func gemini() Agent {
	return Agent{
		Name: "gemini", Title: "Gemini CLI", Rules: geminiRules,
		variable: "GEMINI_CLI", limits: condense.Limits{Success: 40_000, Failure: 40_000},
		programs: []string{"gemini"}, home: geminiHome(), userAgent: "gemini", transcripts: geminiTranscripts,
		targets: geminiTargets, obstacles: geminiObstacles, sample: claudeSample("BeforeTool", geminiShell), answer: geminiAnswer,
	}
}

func geminiHome() string { return filepath.Join(userFolder("GEMINI_CLI_HOME"), ".gemini") }

func geminiSettingsFile(s Setup) string {
	return filepath.Join(s.folder(geminiHome(), ".gemini"), "settings.json")
}

func geminiObstacles(s Setup) []string {
	var file struct{ HooksConfig struct{ Enabled *bool } }
	if settings.Decode(geminiSettingsFile(s), &file) == nil && file.HooksConfig.Enabled != nil && !*file.HooksConfig.Enabled {
		return []string{"hooksConfig.enabled is false; remove it from " + geminiSettingsFile(s)}
	}
	return nil
}

func geminiTargets(s Setup) []settings.Target {
	entry := settings.Nested(geminiShell, s.hookCommand("gemini"), "hooks", "BeforeTool")
	return []settings.Target{
		{Path: geminiSettingsFile(s), Edit: settings.Hooks{Entries: []settings.Entry{entry}}},
		s.noteBlock(filepath.Join(s.folder(geminiHome()), "GEMINI.md")),
	}
}

func geminiAnswer(h hook.Host, event object) any {
	input := event.child("tool_input")
	if event.text("tool_name") != geminiShell || event.text("hook_event_name") == "AfterTool" || input.flag("is_background") {
		return nil
	}
	rules := geminiRules(event.text("cwd"))
	h.Paired = !rules.SkipsPrompts // Gemini runs the read-only commands that it knows without asking
	d := h.Before(callWith(func(string) hook.Rules { return rules }, "gemini", input.text("command"), absolute(event.text("cwd"), input.text("dir_path"))))
	switch {
	case d.Enforce:
		return map[string]any{"decision": "deny", "reason": refusal(d)}
	case d.Line == "":
		return nil
	}
	return map[string]any{"hookSpecificOutput": map[string]any{"tool_input": input.with("command", d.Line)}}
}
