package agent

import (
	"bytes"
	_ "embed" // for the mod's source
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// The context that the mod gives is the shell results among the newest ClaudeContextResults tool results,
// up to ClaudeContextBytes. Claude Code may clear old results later, and takes the oldest first.
const (
	ClaudeContextResults = 50
	ClaudeContextBytes   = 1 << 20
)

// claudeModID is Claude Code's name for a plugin that it finds in a skills folder.
const claudeModID = "wtk@skills-dir"

//go:embed claude_mod.js
var claudeModSource string

// claudeModTargets returns the files of the mod, which goes in the settings folder dir.
func claudeModTargets(s Setup, dir string) []settings.Target {
	file := func(content string, path ...string) settings.Target {
		full := filepath.Join(dir, "skills", "wtk", filepath.Join(path...))
		return settings.Target{Path: full, Edit: settings.File(content), Optional: true}
	}
	description := `"description": ` + settings.Quote("Condenses shell output. "+settings.Mark)
	source := strings.NewReplacer(
		"$MARK", settings.Mark, "$HOOK", s.hookArgv("claude", "--paired"),
		"$CONTEXT_RESULTS", strconv.Itoa(ClaudeContextResults), "$CONTEXT_BYTES", strconv.Itoa(ClaudeContextBytes),
	).Replace(claudeModSource)
	return []settings.Target{
		file(source, "hooks", "register.js"),
		file("{"+description+`, "modules": ["./register.js"]}`+"\n", "hooks", "hooks.json"),
		file(`{"name": "wtk", "version": "1.0.0", `+description+"}\n", ".claude-plugin", "plugin.json"),
	}
}

func isInstalled(target settings.Target) bool {
	state, _ := target.State()
	return state.Installed
}

// modBan returns the setting that keeps Claude Code from loading the mod, or "" if none is known to.
func (s claudeSettings) modBan() string {
	isSkillsDir := func(entry object) bool { return entry.text("source") == "skills-dir" }
	for _, source := range s.sources {
		guard := source.child("pluginConfigs").child("cc-plugin-sec-default@builtin")
		key := ""
		switch {
		case string(source.child("enabledPlugins")[claudeModID]) == "false":
			key = "enabledPlugins"
		case !source.managed:
		case guard.flag("allowManagedModsOnly") || guard.child("options").flag("allowManagedModsOnly"):
			key = "allowManagedModsOnly"
		case slices.ContainsFunc(field[[]object](source.object, "blockedMarketplaces"), isSkillsDir):
			key = "blockedMarketplaces"
		case source.object["strictKnownMarketplaces"] != nil &&
			!slices.ContainsFunc(field[[]object](source.object, "strictKnownMarketplaces"), isSkillsDir):
			key = "strictKnownMarketplaces"
		}
		if key != "" {
			return key + " in " + source.name
		}
	}
	return ""
}

// claudeModResult answers the mod's event for a result that is about to be stored and sent.
func claudeModResult(h hook.Host, event object) any {
	// Without the note, the hook after the run has had this result, or another copy of the mod has.
	if !claudeNoteOf(event).remove() {
		return nil
	}
	call := claudeCall(event)
	call.Agent.Limits = claudeLimitsFor(field[int](event, "max_chars"))
	call.Context = func() []condense.Earlier { return event.results("earlier") }

	text := event.text("text")
	before, output, after, exit := splitClaudeResult(text, event.child("tool_response"), event.flag("is_error"))
	if len(output) == 0 {
		return nil
	}
	shown := h.After(call, output, &exit)
	if shown == nil || exit == 0 && len(shown) > call.Agent.Success {
		return nil
	}
	return map[string]string{"text": before + strings.TrimSuffix(string(shown), "\n") + after}
}

// splitClaudeResult returns a command's output and status, and the text that Claude Code has put around the
// output. The output is nil unless the command ran to its end.
func splitClaudeResult(text string, response object, failed bool) (
	before string, output []byte, after string, exit int,
) {
	if failed {
		rest, exit, ran := cutClaudeStatus(text)
		if !ran {
			return "", nil, "", 0
		}
		return text[:len(text)-len(rest)], []byte(rest), "", exit
	}
	output = claudeOutput(response)
	if response.text("persistedOutputPath") != "" {
		const opening, closing = "<persisted-output>", "</persisted-output>"
		// The file is the command's own output, so it must not undo what another hook did to stdout.
		start := strings.TrimSpace(strings.TrimRight(response.text("stdout"), "\uFFFD"))
		isUnedited := bytes.Contains(output, []byte(start))
		if end := strings.LastIndex(text, closing); end >= 0 && strings.HasPrefix(text, opening) && isUnedited {
			return "", output, text[end+len(closing):], 0
		}
		return "", nil, "", 0
	}
	// Claude Code drops blank lines at both ends. Where another hook has changed the text, it is not found.
	printed := strings.TrimRight(strings.TrimLeft(string(output), "\n"), " \t\r\n")
	if before, after, found := strings.Cut(text, printed); found && printed != "" {
		return before, []byte(printed), after, 0
	}
	return "", nil, "", 0
}
