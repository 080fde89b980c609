package agent

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/config"
)

// claudeChecks returns doctor's findings on the mod, and on the user's other hooks.
func claudeChecks(dir string) []Finding {
	s := readClaudeSettings(dir)
	findings := []Finding{s.modFinding()}
	note := func(format string, args ...any) {
		findings = append(findings, Finding{Level: Note, Text: fmt.Sprintf(format, args...)})
	}
	for _, source := range s.sources {
		if err := source.invalid(); err != nil {
			note("%v, so Claude Code may ignore the whole file", err)
		}
	}
	for _, other := range s.userHooks() {
		lines := "no line"
		if other.If != "*" {
			lines += " that matches " + other.If.String()
		}
		if other.OnPrompt {
			lines += " and needs approval"
		}
		note("your hook %s is to see lines as typed, so %s gets a prefix", other.Name, lines)
	}
	for _, path := range s.filesWithOwnHooks() {
		note("%s has hooks of its own, and wtk cannot tell when they are active; "+
			"list the tests and builds that they watch in hooks.exclude_commands", path)
	}
	return slices.Compact(findings)
}

// modFinding says whether the mod or the hooks alone are in force.
func (s claudeSettings) modFinding() Finding {
	const hooksAlone = "hooks are in force, without the mod, so only tests and builds are condensed when they fail: "
	hooks := func(level Level, cause string) Finding { return Finding{Level: level, Text: hooksAlone + cause} }
	if ban := s.modBan(); ban != "" {
		return hooks(Note, ban+" rules the mod out")
	}
	fix := "run `" + config.ProgramName() + " init -g`, or init without -g for this project"
	for _, dir := range []string{claudeHome(), filepath.Join(s.project, ".claude")} {
		files := claudeModTargets(Setup{}, dir)
		if !slices.ContainsFunc(files, isInstalled) {
			continue
		}
		if at := slices.IndexFunc(files, func(file settings.Target) bool { return !isInstalled(file) }); at >= 0 {
			return hooks(Problem, files[at].Path+" is missing; "+fix)
		}
		switch route := lastClaudeRoute(); {
		case route == viaMod:
			return Finding{Level: OK, Text: "the mod is in force: it relayed the latest shell command"}
		case route == viaHooks && isNewer(claudeRoutePath(), files[0].Path):
			return hooks(Note, "Claude Code did not run it for the latest shell command. It needs version 2.1.287 "+
				"or later, a restart after init, and a trusted project; `claude --debug` logs the cause")
		}
		return Finding{Level: OK, Text: "the mod is installed, and no shell command has run since; " +
			"until it loads, hooks are in force"}
	}
	return hooks(Note, "it is not installed; "+fix)
}

func isNewer(path, than string) bool {
	info, err := os.Stat(path)
	other, otherErr := os.Stat(than)
	return err == nil && otherErr == nil && !info.ModTime().Before(other.ModTime())
}

// filesWithOwnHooks returns the skills and subagents whose front matter registers hooks on tools.
func (s claudeSettings) filesWithOwnHooks() (paths []string) {
	for _, kind := range [][2]string{{"skills", "*/SKILL.md"}, {"agents", "*.md"}, {"commands", "*.md"}} {
		for _, folder := range s.folders(kind[0]) {
			found, _ := filepath.Glob(filepath.Join(folder, kind[1]))
			for _, path := range found {
				text, _ := settings.Read(path)
				front, _, _ := bytes.Cut(text, []byte("\n---"))
				names := func(event string) bool { return bytes.Contains(front, []byte(event+":")) }
				if bytes.Contains(front, []byte("\nhooks:")) && slices.ContainsFunc(claudeToolEvents, names) {
					paths = append(paths, path)
				}
			}
		}
	}
	return paths
}
