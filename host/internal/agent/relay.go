package agent

import (
	"embed"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/hook"
	"github.com/wtk-project/wtk/host/internal/sandbox"
)

// relays holds the source of the plugins that hand tool results to `wtk hook`. They change no command,
// so the agent decides as it would without wtk. All send the events that relays/opencode.js does.
//
//go:embed relays
var relays embed.FS

// relayed returns an agent that is served by a relay plugin.
func relayed(name, title, home string, targets func(Setup) []settings.Target) Agent {
	return Agent{
		Name: name, Title: title, programs: []string{name}, home: home, targets: targets,
		Rules:  func(string) hook.Rules { return hook.Rules{NeedsNoPrefix: true} },
		answer: func(h hook.Host, event object) any { return relayAnswer(h, name, event) },
	}
}

// relayPlugin returns a plugin made of these files in relays. The plugin carries the note for the
// model itself, since a new rules file can make an agent drop the one that it read before.
func relayPlugin(s Setup, agent string, files ...string) settings.File {
	var source []byte
	for _, file := range files {
		part, _ := relays.ReadFile("relays/" + file)
		source = append(source, part...)
	}
	note := s.noteText()
	if s.HookOnly {
		note = ""
	}
	fill := strings.NewReplacer("$HOOK", s.hookArgv(agent, "--paired"), "$NOTE", settings.Quote(note))
	return settings.File(fill.Replace(string(source)))
}

func relayAnswer(h hook.Host, agent string, event object) any {
	args, output := event.child("args"), event.child("output")
	call := hook.Call{Agent: Reader(agent), Line: args.text("command"), Dir: event.text("cwd")}
	call.Conversation = event.text("session")
	switch {
	case event.text("event") != "after":
		call.Rules = func() hook.Rules { return opencodeRules(field[map[string]string](event, "rules")) }
		if d := h.Before(call); d.Enforce {
			return map[string]any{"refusal": refusal(d)}
		}
		return nil
	case event.text("tool") == "bash":
		if event["context"] != nil {
			call.Context = func() []condense.Earlier { return event.results("context") }
		}
		if limit := field[int](event, "limit"); limit > 0 {
			call.Agent.Limits = limitOf(limit)
		}
		return relayShellResult(h, call, output)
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

func relayShellResult(h hook.Host, call hook.Call, output object) any {
	metadata, text := output.child("metadata"), []byte(output.text("output"))
	exit := field[*int](metadata, "exit")
	if exit == nil { // it was cut short, and the text says so
		return nil
	}
	if metadata.flag("truncated") {
		// The text in hand is what the model would get. It can be far under the limit, since whole chunks are dropped.
		whole := readWhole(metadata.text("outputPath"), sandbox.MaxInput)
		call.Agent.Limits = limitOf(max(len(text), min(call.Agent.Success, len(whole)-1)))
		call.Agent.Previewed, call.Agent.FailurePreviewed, call.Agent.PreviewSize = true, true, len(text)
		if shown, changed := condenseOutput(h, call, whole, exit); changed {
			return map[string]any{"output": shown}
		}
		return nil
	}
	if metadata["truncated"] != nil { // the client has passed it whole
		call.Agent.Limits = limitOf(max(len(text), call.Agent.Success))
	}
	if shown := h.After(call, text, exit); shown != nil {
		return map[string]any{"output": string(shown)}
	}
	return nil
}
