package agent

import (
	"os"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
)

func trae() Agent {
	return Agent{
		Name: "trae", Title: "Trae", Advice: "Turn hooks on in Trae's settings. " + unreadRules("Trae's command lists"),
		programs: []string{"trae"}, home: userFolder("", ".trae"),
		targets: traeTargets, sample: claudeSample("PreToolUse", "RunCommand"), answer: traeAnswer,
	}
}

func traeTargets(s Setup) []settings.Target {
	entry := settings.Nested("RunCommand", s.hookCommand("trae"), "hooks", "PreToolUse")
	targets := []settings.Target{versionedHooks(s.folder(userFolder("", ".trae"), ".trae"), entry)}
	chinese := userFolder("", ".trae-cn")
	if _, err := os.Stat(chinese); err == nil && s.Global {
		targets = append(targets, versionedHooks(chinese, entry))
	}
	return targets
}

func traeAnswer(h hook.Host, event object) any {
	input := event.child("tool_input")
	if !isEvent(event, "PreToolUse", "RunCommand") || string(input["blocking"]) == "false" {
		return nil
	}
	d := h.Before(hook.Call{Agent: Reader("trae"), Line: input.text("command"), Dir: event.text("cwd")})
	return rewriteReply(d, input)
}
