package agent

import (
	_ "embed" // for the plugin's source
	"path/filepath"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/hook"
	"github.com/wtk-project/wtk/host/internal/sandbox"
)

//go:embed opencode.js
var opencodeSource string

// opencode has a plugin that relays its events. Output is condensed after the run, which touches no permission.
func opencode() Agent {
	return Agent{
		Name: "opencode", Title: "OpenCode",
		variable: "OPENCODE", limits: condense.Limits{Success: 20_480, Failure: 20_480},
		programs: []string{"opencode"}, home: opencodeHome(), userAgent: "opencode",
		targets: opencodeTargets, sample: opencodeSample, answer: opencodeAnswer("opencode"),
	}
}

func opencodeHome() string {
	return filepath.Join(userFolder("XDG_CONFIG_HOME", ".config"), "opencode")
}

func opencodeTargets(s Setup) []settings.Target {
	dir := filepath.Join(s.folder(opencodeHome(), ".opencode"), "plugins")
	return []settings.Target{
		{Path: filepath.Join(dir, "wtk.js"), Edit: opencodePlugin(s, "opencode")},
		{Path: filepath.Join(dir, "rtk.ts"), Edit: settings.RTKFile{}},
	}
}

// opencodePlugin carries the note itself, since a new AGENTS.md would make OpenCode drop the user's CLAUDE.md.
func opencodePlugin(s Setup, agent string) settings.File {
	note := s.noteText()
	if s.HookOnly {
		note = ""
	}
	return settings.File(strings.NewReplacer("$HOOK", s.hookArgv(agent, "--paired"), "$NOTE", settings.Quote(note)).Replace(opencodeSource))
}

func opencodeSample(line, dir string) any {
	return map[string]any{"event": "probe", "cwd": dir, "tool": "bash", "args": map[string]any{"command": line}}
}

func opencodeAnswer(agent string) func(hook.Host, object) any {
	return func(h hook.Host, event object) any {
		args, output := event.child("args"), event.child("output")
		call := hook.Call{Agent: Reader(agent), Line: args.text("command"), Dir: event.text("cwd")}
		if event.text("event") != "after" {
			return opencodeBefore(h, call, event)
		}
		if event.text("tool") == "bash" {
			return opencodeShellResult(h, call, output)
		}
		other := otherTool(h, call, event.text("tool"), args)
		other.MCP = output["content"] != nil
		if blocks := other.blocks(output["content"]); blocks != nil {
			return map[string]any{"content": blocks}
		}
		if shown, changed := other.text(output.text("output")); changed {
			return map[string]any{"output": shown}
		}
		return nil
	}
}

// opencodeBefore holds commands behind wtk to the rules that the plugin sends, and tells a probe what has a filter.
func opencodeBefore(h hook.Host, call hook.Call, event object) any {
	call.Rules = func() (rules hook.Rules) {
		for pattern, action := range field[map[string]string](event, "rules") {
			switch action {
			case "deny":
				rules.Deny = append(rules.Deny, hook.Pattern(pattern))
			case "ask":
				rules.Ask = append(rules.Ask, hook.Pattern(pattern))
			}
		}
		return rules
	}
	switch d := h.Before(call); {
	case d.Enforce:
		return map[string]any{"refusal": refusal(d)}
	case d.Line != "" && event.text("event") == "probe":
		return map[string]any{"condensed_as": d.Line}
	}
	return nil
}

func opencodeShellResult(h hook.Host, call hook.Call, output object) any {
	metadata, text := output.child("metadata"), []byte(output.text("output"))
	exit := field[*int](metadata, "exit")
	if exit == nil { // it was cut short, and the text says so
		return nil
	}
	if metadata.flag("truncated") {
		text = readWhole(metadata.text("outputPath"), sandbox.MaxInput)
	}
	shown := h.After(call, text, exit)
	if shown == nil || len(shown) > Reader("opencode").Success {
		return nil
	}
	return map[string]any{"output": string(shown)}
}
