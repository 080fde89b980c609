package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
)

type claudeSettings struct {
	Permissions struct{ Allow, Ask, Deny []string }
	Sandbox     struct{ ExcludedCommands []string }
	Env         map[string]any
	ManagedOnly bool `json:"allowManagedPermissionRulesOnly"`
}

// claudeRules merges the settings and flags that Claude Code reads. Restrictions
// are taken from every folder that might be the project; approvals only from the
// one that is, once the user has trusted it.
func claudeRules(dir string) hook.Rules {
	dir, _ = filepath.Abs(dir)
	project := filepath.Clean(cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), dir))
	flags := claudeFlags()
	rules := claudeBuiltinChecks(project, dir)
	managedOnly := false
	add := func(source string, file claudeSettings, err error, inForce func() bool) {
		if err != nil {
			rules.Fault = errors.Join(rules.Fault, fmt.Errorf("%s: %w", source, err))
		}
		addClaudeRules(&rules, file, len(file.Permissions.Allow) > 0 && inForce())
		managedOnly = managedOnly || file.ManagedOnly
	}
	read := func(path string, inForce func() bool) {
		file, err := readClaudeSettings(path)
		add(path, file, err, inForce)
	}
	unlessManaged := func() bool { return !managedOnly }
	loaded := func(source string) bool {
		sources, given := flags.values("--setting-sources")
		return !managedOnly && (!given || strings.Contains(strings.Join(sources, ","), source))
	}
	trusted := sync.OnceValue(func() bool { return claudeTrusts(project) })

	for _, path := range claudeManagedFiles() {
		read(path, func() bool { return true })
	}
	own := filepath.Join(claudeHome(), "settings.json")
	read(own, func() bool { return loaded("user") })
	for _, folder := range append([]string{project}, foldersUp(dir, project)...) {
		inForce := func(source string) func() bool {
			return func() bool { return folder == project && loaded(source) && trusted() }
		}
		if shared := filepath.Join(folder, ".claude", "settings.json"); shared != own {
			read(shared, inForce("project"))
		}
		read(filepath.Join(folder, ".claude", "settings.local.json"), inForce("local"))
	}

	var given claudeSettings
	given.Permissions.Allow = splitRules(flags.all("--allowedTools", "--allowed-tools"))
	given.Permissions.Deny = splitRules(flags.all("--disallowedTools", "--disallowed-tools"))
	add("", given, nil, unlessManaged)
	for _, value := range flags.each("--settings") {
		file, err := readSettingsFlag(value, project)
		add("--settings", file, err, unlessManaged)
	}
	return rules
}

// readSettingsFlag reads the value of --settings, which is JSON or the path of a file that must exist.
func readSettingsFlag(value, dir string) (file claudeSettings, err error) {
	if strings.HasPrefix(strings.TrimSpace(value), "{") {
		err = json.Unmarshal([]byte(value), &file)
		return file, err
	}
	if _, err := os.Stat(absolute(dir, value)); err != nil {
		return file, err
	}
	return readClaudeSettings(absolute(dir, value))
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
		var entry struct{ HasTrustDialogAccepted bool }
		if json.NewDecoder(bytes.NewReader(rest)).Decode(&entry) == nil && entry.HasTrustDialogAccepted {
			return true
		}
	}
	return false
}

// claudeHome is the folder of the user's Claude Code settings.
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
	return append(dropIns, filepath.Join(dir, "managed-settings.json"), filepath.Join(claudeHome(), "remote-settings.json"))
}

func readClaudeSettings(path string) (settings claudeSettings, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return settings, nil
	}
	if data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff"))); err != nil || len(data) == 0 {
		return settings, err
	}
	err = json.Unmarshal(data, &settings)
	return settings, err
}

// An allow rule is read strictly, and a restriction in the widest way.
var (
	claudeAllowRules    = ruleSyntax{tools: []string{"Bash"}, escapes: true}
	claudeRestrictRules = ruleSyntax{tools: []string{"Bash", "*"}, escapes: true, ignoreCase: true}
	claudeReadRules     = ruleSyntax{tools: []string{"Read"}}
)

func addClaudeRules(rules *hook.Rules, settings claudeSettings, approves bool) {
	add := func(to *[]hook.Pattern, patterns []string) {
		for _, pattern := range patterns {
			*to = append(*to, hook.Pattern(pattern))
		}
	}
	lists, allow := settings.Permissions, &rules.MaybeAllow
	if approves {
		allow = &rules.Allow
	}
	add(allow, claudeAllowRules.specifiers(lists.Allow))
	add(&rules.Ask, claudeRestrictRules.specifiers(lists.Ask))
	add(&rules.Deny, claudeRestrictRules.specifiers(lists.Deny))
	add(&rules.NeverWrap, settings.Sandbox.ExcludedCommands)
	rules.ProtectedPaths = append(rules.ProtectedPaths, claudeReadRules.specifiers(slices.Concat(lists.Ask, lists.Deny))...)
}
