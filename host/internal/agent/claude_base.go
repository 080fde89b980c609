package agent

import (
	"path/filepath"
	"slices"
)

// ClaudeBaseURL finds an ANTHROPIC_BASE_URL in the settings that Claude Code
// reads in dir, where it would override the environment's. personal says that
// file is the user's own, and no project's or administrator's.
func ClaudeBaseURL(dir string) (url, file string, personal bool) {
	own := filepath.Join(claudeHome(), "settings.json")
	others := claudeManagedFiles()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		folder := filepath.Join(dir, ".claude")
		others = append(others, filepath.Join(folder, "settings.local.json"), filepath.Join(folder, "settings.json"))
	}
	for _, file := range append(slices.DeleteFunc(others, func(file string) bool { return file == own }), own) {
		settings, _ := readClaudeFile(file)
		if url := settings.child("env").text(ClaudeBaseURLVariable); url != "" {
			return url, file, file == own
		}
	}
	return "", "", false
}
