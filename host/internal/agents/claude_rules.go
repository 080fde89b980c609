package agents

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
	"strings"
	"syscall"

	"github.com/wtk-project/wtk/host/internal/permit"
)

type claudeSettings struct {
	Permissions struct{ Allow, Ask, Deny []string }
	Sandbox     struct{ ExcludedCommands []string }
	Env         map[string]any
	ManagedOnly bool `json:"allowManagedPermissionRulesOnly"`
}

// claudeRules merges the settings that Claude Code reads. Restrictions are
// taken from every folder that might be the project; approvals only from the
// one that is.
func claudeRules(dir string) permit.Rules {
	dir, _ = filepath.Abs(dir)
	project := filepath.Clean(cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), dir))
	var rules permit.Rules
	managedOnly := false
	read := func(path string, approves bool) {
		settings, err := readClaudeSettings(path)
		if err != nil {
			rules.Fault = errors.Join(rules.Fault, fmt.Errorf("%s: %w", path, err))
		}
		addClaudeRules(&rules, settings, approves)
		managedOnly = managedOnly || settings.ManagedOnly
	}
	readProject := func(folder string, approves bool) {
		read(filepath.Join(folder, ".claude", "settings.json"), approves)
		read(filepath.Join(folder, ".claude", "settings.local.json"), approves)
	}

	for _, path := range claudeManagedFiles() {
		read(path, true)
	}
	read(filepath.Join(claudeHome(), "settings.json"), !managedOnly)
	readProject(project, !managedOnly)
	for folder := dir; folder != project && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		readProject(folder, false)
	}
	return rules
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

func addClaudeRules(rules *permit.Rules, settings claudeSettings, approves bool) {
	add := func(to *[]permit.Pattern, entries []string, restricts bool) {
		for _, entry := range entries {
			tool, specifier, _ := strings.Cut(strings.TrimSpace(entry), "(")
			specifier = cmp.Or(strings.TrimSuffix(specifier, ")"), "*")
			switch {
			case tool == "Bash" || restricts && (tool == "*" || strings.EqualFold(tool, "bash")):
				*to = append(*to, permit.Pattern(strings.NewReplacer(`\(`, "(", `\)`, ")").Replace(specifier)))
			case restricts && tool == "Read":
				rules.GuardedPaths = append(rules.GuardedPaths, specifier)
			}
		}
	}
	if approves {
		add(&rules.Allow, settings.Permissions.Allow, false)
	}
	add(&rules.Ask, settings.Permissions.Ask, true)
	add(&rules.Deny, settings.Permissions.Deny, true)
	for _, command := range settings.Sandbox.ExcludedCommands {
		rules.Spare = append(rules.Spare, permit.Pattern(command))
	}
}
