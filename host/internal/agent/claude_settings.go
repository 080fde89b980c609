package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
)

// A claudeSource is one place that Claude Code takes settings from. It is read as
// JSON.parse reads it: keys keep their letter case, and the last of a repeated key counts.
type claudeSource struct {
	object
	name    string
	err     error
	managed bool
	// loaded reports whether Claude Code is certain to apply it.
	loaded func() bool
}

// claudeSettings are the settings that may apply in a working directory.
type claudeSettings struct {
	project string
	flags   commandLine
	sources []claudeSource // a later one takes precedence
}

// readClaudeSettings reads the files of every folder that might be the project, and the client's flags.
func readClaudeSettings(dir string) claudeSettings {
	dir, _ = filepath.Abs(dir)
	s := claudeSettings{project: filepath.Clean(cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), dir)), flags: claudeFlags()}
	read := func(path string, managed bool, loaded func() bool) {
		if file, err := readClaudeFile(path); file != nil || err != nil {
			s.sources = append(s.sources, claudeSource{file, path, err, managed, loaded})
		}
	}
	always := func() bool { return true }
	selected := func(scope string) bool {
		scopes, given := s.flags.values("--setting-sources")
		return !given || strings.Contains(strings.Join(scopes, ","), scope)
	}
	trusted := sync.OnceValue(func() bool { return claudeTrusts(s.project) })

	own := filepath.Join(claudeHome(), "settings.json")
	read(own, false, func() bool { return selected("user") })
	folders := foldersUp(dir, s.project)
	slices.Reverse(folders)
	for _, folder := range append(folders, s.project) {
		loaded := func(scope string) func() bool {
			return func() bool { return folder == s.project && selected(scope) && trusted() }
		}
		if shared := filepath.Join(folder, ".claude", "settings.json"); shared != own {
			read(shared, false, loaded("project"))
		}
		read(filepath.Join(folder, ".claude", "settings.local.json"), false, loaded("local"))
	}
	values := s.flags.each("--settings")
	for i, value := range values {
		file, err := readSettingsFlag(value, s.project)
		isLast := func() bool { return i == len(values)-1 }
		s.sources = append(s.sources, claudeSource{file, "--settings", err, false, isLast})
	}
	for _, path := range claudeManagedFiles() {
		read(path, true, always)
	}
	return s
}

// anyManaged reports whether an administrator's settings pass a test.
func (s claudeSettings) anyManaged(test func(object) bool) bool {
	passes := func(source claudeSource) bool { return source.managed && test(source.object) }
	return slices.ContainsFunc(s.sources, passes)
}

// readClaudeFile returns the JSON object in a file, or nil if the file is missing or empty.
func readClaudeFile(path string) (file object, err error) {
	data, err := settings.Read(path)
	if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return nil, err
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// readSettingsFlag reads the value of --settings, which is JSON or the path of a file that must exist.
func readSettingsFlag(value, dir string) (file object, err error) {
	if strings.HasPrefix(strings.TrimSpace(value), "{") {
		err = json.Unmarshal([]byte(value), &file)
	} else if _, err = os.Stat(absolute(dir, value)); err == nil {
		file, err = readClaudeFile(absolute(dir, value))
	}
	if err != nil {
		return nil, fmt.Errorf("--settings: %w", err)
	}
	return file, nil
}

// claudeValueStarts gives, for the usual settings, the characters that a value of the right type starts with.
var claudeValueStarts = map[string]string{
	"permissions": "{", "env": "{", "sandbox": "{", "statusLine": "{", "attribution": "{", "enabledPlugins": "{",
	"model": `"`, "outputStyle": `"`, "apiKeyHelper": `"`, "language": `"`, "cleanupPeriodDays": "0123456789",
	"includeCoAuthoredBy": "tf", "disableAllHooks": "tf", "alwaysThinkingEnabled": "tf",
	"enableAllProjectMcpServers": "tf",
	"allow":                      "[", "ask": "[", "deny": "[", "additionalDirectories": "[",
}

var claudeModes = []string{"default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"}

// invalid returns an error if a usual setting has a value for which Claude Code drops the whole file.
func (s claudeSource) invalid() error {
	permissions := s.child("permissions")
	for _, values := range []object{s.object, permissions} {
		for key, value := range values {
			if starts, known := claudeValueStarts[key]; known && !strings.Contains(starts, string(value[:1])) {
				return fmt.Errorf("%s: %s has a value of the wrong type", s.name, key)
			}
		}
	}
	if permissions["defaultMode"] != nil && !slices.Contains(claudeModes, permissions.text("defaultMode")) {
		return errors.New(s.name + ": defaultMode names no mode")
	}
	return nil
}

// claudeFlags reads the command line of the Claude Code that runs this hook. No event tells of it.
func claudeFlags() commandLine {
	pid, err := strconv.Atoi(os.Getenv("CLAUDE_PID"))
	if err != nil {
		return nil
	}
	args, _ := process(pid)
	return args
}

// claudeTrusts reports whether the user has accepted the trust dialog for a
// project. Until then Claude Code ignores the project's allow rules.
func claudeTrusts(project string) bool {
	// The file grows to megabytes, so only the project's entry is parsed.
	state, _ := os.ReadFile(filepath.Join(userFolder("CLAUDE_CONFIG_DIR"), ".claude.json"))
	for _, rest := range bytes.Split(state, []byte(settings.Quote(filepath.ToSlash(project))+":"))[1:] {
		var entry object
		if json.NewDecoder(bytes.NewReader(rest)).Decode(&entry) == nil && entry.flag("hasTrustDialogAccepted") {
			return true
		}
	}
	return false
}

// claudeHome returns the folder of the user's Claude Code settings.
func claudeHome() string { return userFolder("CLAUDE_CONFIG_DIR", ".claude") }

func claudeManagedFiles() []string {
	dir := "/etc/claude-code"
	switch runtime.GOOS {
	case "darwin":
		dir = "/Library/Application Support/ClaudeCode"
	case "windows":
		dir = `C:\Program Files\ClaudeCode`
	}
	dropIns, _ := filepath.Glob(filepath.Join(dir, "managed-settings.d", "*.json"))
	remote := filepath.Join(claudeHome(), "remote-settings.json")
	return append(dropIns, filepath.Join(dir, "managed-settings.json"), remote)
}
