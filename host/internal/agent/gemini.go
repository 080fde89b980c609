package agent

import (
	"path/filepath"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
)

const geminiShell = "run_shell_command"

// geminiLimit is the default of the setting tools.truncateToolOutputThreshold.
const geminiLimit = 40_000

func gemini() Agent {
	return Agent{
		Name: "gemini", Title: "Gemini CLI", Rules: geminiRules, noticeField: "systemMessage",
		variable: "GEMINI_CLI", limits: limitOf(geminiLimit), userAgent: "gemini",
		programs: []string{"gemini"}, home: geminiHome(), transcripts: geminiTranscripts,
		targets: geminiTargets, obstacles: geminiObstacles, checks: geminiChecks, answer: geminiAnswer,
	}
}

func geminiHome() string { return filepath.Join(userFolder("GEMINI_CLI_HOME"), ".gemini") }

func geminiSettingsFile(s Setup) string {
	return filepath.Join(s.folder(geminiHome(), ".gemini"), "settings.json")
}

func geminiTargets(s Setup) []settings.Target {
	command := s.hookCommand("gemini", "--paired")
	hooks := settings.Hooks{Entries: []settings.Entry{
		settings.Nested(geminiShell, command, "hooks", "BeforeTool"),
		settings.Nested(geminiShell, command, "hooks", "AfterTool"),
	}}
	return []settings.Target{
		{Path: geminiSettingsFile(s), Edit: hooks},
		s.noteBlock(filepath.Join(s.folder(geminiHome()), "GEMINI.md")), // read beside any that context.fileName names
	}
}

func geminiObstacles(s Setup) []string {
	var file struct{ HooksConfig struct{ Enabled *bool } }
	err := settings.Decode(geminiSettingsFile(s), &file)
	if enabled := file.HooksConfig.Enabled; err == nil && enabled != nil && !*enabled {
		return []string{"hooksConfig.enabled is false; remove it from " + geminiSettingsFile(s)}
	}
	return nil
}

func geminiChecks(dir string) []Finding {
	switch client := readGeminiSettings(dir); {
	case client.watchesResults:
		return []Finding{{Level: Note, Text: "another AfterTool hook gets the shell's results, " +
			"so wtk leaves them to it"}}
	case client.watchesReads:
		return []Finding{{Level: Note, Text: "a rule or a hook applies to read_file, through which wtk replaces a " +
			"result, so only failures are condensed"}}
	}
	return nil
}

func geminiAnswer(h hook.Host, event object) any {
	input, dir := event.child("tool_input"), event.text("cwd")
	if event.text("tool_name") != geminiShell || input.flag("is_background") {
		return nil
	}
	call := hook.Call{Agent: Reader("gemini"), Line: input.text("command"), Dir: absolute(dir, input.text("dir_path"))}
	if event.text("hook_event_name") == "AfterTool" {
		call.Conversation = event.text("session_id")
		return geminiAfter(h, call, event)
	}
	call.Rules = func() hook.Rules {
		rules := geminiRules(dir)
		if strings.ContainsAny(call.Line, "<>") { // a redirection turns an allow rule into a prompt, in any mode
			rules.NeverWrap = append(rules.NeverWrap, rules.Allow...)
		}
		return rules
	}
	switch d := h.Before(call); {
	case d.Enforce: // a hook's "ask" would wait for ever in a headless run
		return map[string]any{"decision": "deny", "reason": refusal(d)}
	case d.Line != "":
		return map[string]any{"hookSpecificOutput": map[string]any{"tool_input": input.with("command", d.Line)}}
	}
	return nil
}
