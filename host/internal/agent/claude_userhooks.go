package agent

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// claudeToolEvents are the events whose hooks are given a shell line.
var claudeToolEvents = []string{
	"PreToolUse", "PermissionRequest", "PermissionDenied", "PostToolUse", "PostToolUseFailure", "PostToolBatch",
}

// userHooks returns the hooks on shell commands that are not wtk's, from settings and from plugins.
func (s claudeSettings) userHooks() (hooks []hook.UserHook) {
	for _, source := range s.sources {
		hooks = append(hooks, claudeShellHooks(source.child("hooks"), source.name)...)
	}
	for _, folder := range s.pluginFolders() {
		hooks = append(hooks, claudePluginHooks(folder)...)
	}
	return hooks
}

// claudeShellHooks returns the hooks on shell commands in a table of events, which is from origin.
func claudeShellHooks(events object, origin string) (hooks []hook.UserHook) {
	for _, event := range claudeToolEvents {
		for _, group := range field[[]object](events, event) {
			if event != "PostToolBatch" && !matchesBash(group.text("matcher")) {
				continue
			}
			for _, handler := range field[[]object](group, "hooks") {
				words := append([]string{handler.text("command")}, field[[]string](handler, "args")...)
				command := cmp.Or(strings.Join(words, " "), handler.text("url"), handler.text("type"))
				if isOwn := strings.Contains(command, "tk") && strings.Contains(command, " hook claude"); isOwn {
					continue
				}
				for _, lines := range claudeLoosePatterns([]string{cmp.Or(handler.text("if"), "Bash")}) {
					hooks = append(hooks, hook.UserHook{
						Name: "`" + command + "` (" + event + " in " + origin + ")", If: lines,
						OnPrompt:       strings.HasPrefix(event, "Permission"),
						ReplacesResult: event == "PostToolUse" && !handler.flag("async"),
					})
				}
			}
		}
	}
	return hooks
}

// matchesBash reports whether a hook's matcher, a list of tools or a regular expression, may take in Bash.
func matchesBash(matcher string) bool {
	return strings.Contains(matcher, "Bash") || mayMatch(matcher, "Bash")
}

// pluginFolders returns the folders of the plugins that may be loaded.
func (s claudeSettings) pluginFolders() (folders []string) {
	var enabled []string
	for _, source := range s.sources {
		for id, value := range source.child("enabledPlugins") {
			if string(value) != "false" {
				enabled = append(enabled, id)
			}
		}
	}
	if len(enabled) > 0 {
		installed, _ := readClaudeFile(filepath.Join(claudeHome(), "plugins", "installed_plugins.json"))
		copies := installed.child("plugins")
		for _, id := range enabled {
			for _, entry := range field[[]object](copies, id) {
				folders = append(folders, entry.text("installPath"))
			}
		}
	}
	inEnvironment := filepath.SplitList(os.Getenv("CLAUDE_CODE_PLUGIN_DIRS"))
	for _, path := range slices.Concat(s.flags.each("--plugin-dir"), inEnvironment) {
		folders = append(folders, absolute(s.project, config.ExpandHome(path)))
	}
	for _, skills := range s.folders("skills") {
		entries, _ := os.ReadDir(skills)
		for _, entry := range entries {
			folders = append(folders, filepath.Join(skills, entry.Name()))
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// folders returns the user's and the project's folder of a name, such as "skills".
func (s claudeSettings) folders(name string) []string {
	return slices.Compact([]string{filepath.Join(claudeHome(), name), filepath.Join(s.project, ".claude", name)})
}

// claudePluginHooks returns a plugin's hooks on shell commands. Its manifest may hold more, or name their files.
func claudePluginHooks(folder string) (hooks []hook.UserHook) {
	manifest, _ := readClaudeFile(filepath.Join(folder, ".claude-plugin", "plugin.json"))
	tables := append(field[[]object](manifest, "hooks"), manifest.child("hooks"))
	for _, path := range append(field[[]string](manifest, "hooks"), manifest.text("hooks"), "hooks/hooks.json") {
		if path != "" {
			file, _ := readClaudeFile(filepath.Join(folder, path))
			tables = append(tables, file)
		}
	}
	for _, table := range tables {
		hooks = slices.Concat(hooks, claudeShellHooks(table, folder), claudeShellHooks(table.child("hooks"), folder))
	}
	return hooks
}
