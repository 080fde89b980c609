package agent

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/condense/engine"
	"github.com/wtk-project/wtk/host/internal/hook"
	"github.com/wtk-project/wtk/host/internal/sandbox"
)

// copilot serves the CLI and VS Code from one file. The CLI's output is
// condensed after the run, which touches no permission; VS Code can only rewrite.
func copilot() Agent {
	return Agent{
		Name: "copilot", Title: "GitHub Copilot", Rules: copilotRules,
		variable: "COPILOT_CLI", limits: condense.Limits{Success: 20_480, Failure: 20_480, Previewed: true,
			FailurePreviewed: true, PreviewSize: 850},
		programs: []string{"copilot"}, home: copilotHome(), userAgent: "copilot", ownHeader: "X-Initiator",
		targets: copilotTargets, sample: claudeSample("PreToolUse", "run_in_terminal"), answer: copilotAnswer,
	}
}

func copilotHome() string { return userFolder("COPILOT_HOME", ".copilot") }

func copilotTargets(s Setup) []settings.Target {
	dir := s.folder(copilotHome(), ".github")
	entry := map[string]any{"type": "command", "command": s.hookCommand("copilot", "--paired")}
	return []settings.Target{
		{Path: filepath.Join(dir, "hooks", "wtk.json"), Edit: settings.Hooks{
			Base: map[string]any{"version": 1},
			Entries: []settings.Entry{
				{At: []string{"hooks", "PreToolUse"}, Value: entry},
				{At: []string{"hooks", "PostToolUse"}, Value: entry},
			},
		}},
		{Path: filepath.Join(dir, "hooks", "rtk-rewrite.json"), Edit: settings.Hooks{}},
		s.noteBlock(filepath.Join(dir, "copilot-instructions.md")),
	}
}

// copilotAnswerAsClaude answers an event that Copilot sends to Claude Code's hook. If Copilot has a hook of
// its own, a result is left to that, so that it is not counted twice.
func copilotAnswerAsClaude(h hook.Host, event object) any {
	if event.text("hook_event_name") == "PostToolUse" && copilot().RegisteredPaired() {
		return nil
	}
	return copilotAnswer(h, event)
}

// copilotAnswer takes both of the CLI's spellings of an event: toolArgs and tool_input.
func copilotAnswer(h hook.Host, event object) any {
	tool, input := cmp.Or(event.text("tool_name"), event.text("toolName")), event.child("tool_input")
	camel := event["toolName"] != nil
	if camel {
		if input = event.child("toolArgs"); input == nil {
			_ = json.Unmarshal([]byte(event.text("toolArgs")), &input)
		}
	}
	call := callWith(copilotRules, "copilot", input.text("command"), event.text("cwd"))
	result, camelResult := event.child("tool_result"), event.child("toolResult")
	if text := cmp.Or(result.text("text_result_for_llm"), camelResult.text("textResultForLlm")); text != "" {
		if cmp.Or(result.text("result_type"), camelResult.text("resultType")) != "success" {
			return nil
		}
		call.Conversation = cmp.Or(event.text("session_id"), event.text("sessionId"))
		return copilotAfter(h, call, tool, input, text)
	}
	switch {
	case event.text("hook_event_name") == "PostToolUse" || event["toolResult"] != nil:
		return nil
	case tool == "run_in_terminal" || tool == "runTerminalCommand":
		return vscodeBefore(h, input, call.Dir)
	case !strings.EqualFold(tool, "bash"):
		return nil
	}
	d := h.Before(call)
	var fields map[string]any
	switch {
	case d.Enforce:
		fields = map[string]any{"permissionDecision": "deny", "permissionDecisionReason": refusal(d)}
	case d.Line == "" || input.text("mode") == "async" || input.flag("detach"):
		return nil
	case camel:
		fields = map[string]any{"modifiedArgs": input.with("command", d.Line)}
	default:
		fields = map[string]any{"updatedInput": input.with("command", d.Line)}
	}
	if camel {
		return fields
	}
	return claudeReply("PreToolUse", fields)
}

var copilotShellRules = ruleSyntax{tools: []string{"shell"}}

// copilotRules reads the CLI's flags. A hook's approval would override even its deny rules.
func copilotRules(string) hook.Rules {
	flags := clientNamed("copilot", "COPILOT_CLI")
	patterns := func(flag string) (all []hook.Pattern) {
		for _, command := range copilotShellRules.specifiers(splitRules(flags.all(flag))) {
			all = append(all, prefixPattern(strings.TrimSuffix(command, ":*")))
		}
		return all
	}
	return hook.Rules{
		Allow: patterns("--allow-tool"), Deny: patterns("--deny-tool"), CannotApprove: true, NeedsNoPrefix: true,
		SkipsPrompts: flags.has("--allow-all-tools", "--allow-all", "--yolo"),
	}
}

func copilotAfter(h hook.Host, call hook.Call, tool string, input object, text string) any {
	var changed bool
	if strings.EqualFold(tool, "bash") {
		text, changed = copilotShellResult(h, call, text)
	} else {
		other := otherTool(h, call, tool, input)
		other.MCP = strings.Contains(tool, "-") // SERVER-TOOL; none of Copilot's own has a hyphen
		text, changed = other.text(text)
	}
	if !changed {
		return nil
	}
	return map[string]any{"modifiedResult": map[string]any{"resultType": "success", "textResultForLlm": text}}
}

// otherTool is the way into the engine for the result of a tool that is not the shell.
func otherTool(h hook.Host, call hook.Call, tool string, input object) toolCall {
	arguments, _ := json.Marshal(input)
	return toolCall{h, engine.Result{Agent: call.Agent, Tool: tool, Input: arguments, Dir: call.Dir}}
}

// copilotShellResult condenses a finished command's output and keeps the last line, which has its status.
func copilotShellResult(h hook.Host, call hook.Call, text string) (string, bool) {
	at := strings.LastIndexByte(text, '\n') + 1
	output, trailer := []byte(text[:at]), text[at:]
	_, code, _ := strings.Cut(trailer, " completed with exit code ")
	exit, err := strconv.Atoi(strings.TrimSuffix(code, ">"))
	if err != nil {
		return "", false
	}
	if strings.HasPrefix(text, "Output too large to read at once") {
		notice, _, _ := strings.Cut(text, "\n")
		_, saved, _ := strings.Cut(notice, "Saved to: ")
		// A command can print such a notice itself, so only Copilot's own files are opened.
		inTemp := filepath.Dir(saved) == filepath.Clean(os.TempDir())
		if !inTemp || !strings.Contains(filepath.Base(saved), "-copilot-tool-output-") {
			return "", false
		}
		output = readWhole(saved, sandbox.MaxInput)
	}
	shown, changed := condenseOutput(h, call, output, &exit)
	return strings.TrimSuffix(shown, "\n") + "\n" + trailer, changed
}
