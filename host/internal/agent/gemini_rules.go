package agent

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// geminiRules merges the policies, settings and flags of the Gemini CLI. It
// weighs no priorities: a line that any restriction could match is left alone.
func geminiRules(dir string) hook.Rules {
	flags := clientNamed("gemini", "GEMINI_SESSION_ID")
	rules := hook.Rules{CannotApprove: true, SkipsPrompts: flags.has("-y", "--yolo") || slices.Contains(flags.each("--approval-mode"), "yolo")}
	rules.Allow = geminiPatterns(splitRules(flags.all("--allowed-tools")))
	policies := splitRules(flags.all("--policy", "--admin-policy"))
	for _, folder := range []string{geminiSystemFolder(), geminiHome(), filepath.Join(dir, ".gemini")} {
		var file struct {
			Tools                         struct{ Allowed, Exclude, Core, ConfirmationRequired []string }
			PolicyPaths, AdminPolicyPaths []string
		}
		rules.Fault = errors.Join(rules.Fault, settings.Decode(filepath.Join(folder, "settings.json"), &file))
		rules.Allow = append(rules.Allow, geminiPatterns(file.Tools.Allowed)...)
		rules.Deny = append(rules.Deny, geminiPatterns(file.Tools.Exclude)...)
		rules.Ask = append(rules.Ask, geminiPatterns(file.Tools.ConfirmationRequired)...)
		if only := geminiPatterns(file.Tools.Core); len(only) > 0 && !slices.Contains(only, "*") {
			rules.NeverWrap = append(rules.NeverWrap, "*") // no other command can run, wtk included
		}
		policies = slices.Concat(policies, file.PolicyPaths, file.AdminPolicyPaths, []string{filepath.Join(folder, "policies")})
	}
	for _, path := range policies {
		if rest, ok := strings.CutPrefix(path, "~/"); ok {
			path = userFolder("", rest)
		}
		files := []string{absolute(dir, path)}
		if info, err := os.Stat(files[0]); err == nil && info.IsDir() {
			files = filesIn(files[0], ".toml")
		}
		for _, file := range files {
			addGeminiPolicy(&rules, file)
		}
	}
	return rules
}

func geminiSystemFolder() string {
	folders := map[string]string{"darwin": "/Library/Application Support/GeminiCli", "windows": `C:\ProgramData\gemini-cli`}
	return cmp.Or(folders[runtime.GOOS], "/etc/gemini-cli")
}

var geminiShellRules = ruleSyntax{tools: []string{geminiShell, "ShellTool"}}

func geminiPatterns(entries []string) []hook.Pattern {
	return prefixPatterns(geminiShellRules.specifiers(entries))
}

func addGeminiPolicy(rules *hook.Rules, path string) {
	var policy struct {
		Rule []struct {
			ToolName, CommandPrefix                      any // a string or a list
			CommandRegex, ArgsPattern, Decision, McpName string
		}
	}
	rules.Fault = errors.Join(rules.Fault, settings.DecodeTOML(path, &policy))
	for _, rule := range policy.Rule {
		tools := oneOrMany(rule.ToolName)
		if rule.McpName != "" || len(tools) > 0 && !slices.Contains(tools, geminiShell) && !slices.Contains(tools, "*") {
			continue
		}
		to := map[string]*[]hook.Pattern{"allow": &rules.Allow, "deny": &rules.Deny}[rule.Decision]
		to = cmp.Or(to, &rules.Ask)
		prefixes := oneOrMany(rule.CommandPrefix)
		switch {
		case rule.CommandRegex != "":
			*to = append(*to, hook.RegexpPattern("^(?:"+rule.CommandRegex+")"))
		case rule.ArgsPattern != "": // it is matched against the JSON of all the arguments
			rules.NeverWrap = append(rules.NeverWrap, "*")
		case len(prefixes) == 0:
			*to = append(*to, "*")
		}
		for _, prefix := range prefixes {
			*to = append(*to, prefixPattern(prefix))
		}
	}
}

func oneOrMany(value any) (texts []string) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}
