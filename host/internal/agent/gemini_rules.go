package agent

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// geminiSettings is what the Gemini CLI's settings, policies, extensions and flags mean for wtk.
type geminiSettings struct {
	// rules weighs no priorities: a line that any restriction could match is left alone.
	rules hook.Rules
	// watchesReads says that a read_file of wtk's could fail, prompt, or fire another hook.
	watchesReads bool
	// watchesResults says that another hook gets the shell's results, and may hide or add to them.
	watchesResults bool
	outputLimit    int
}

var (
	geminiShellRules = ruleSyntax{tools: []string{geminiShell, "ShellTool"}}
	geminiReadRules  = ruleSyntax{tools: []string{geminiReadTool, "ReadFileTool", "ReadFile"}}
)

func geminiRules(dir string) hook.Rules { return readGeminiSettings(dir).rules }

func readGeminiSettings(dir string) geminiSettings {
	flags := clientNamed("gemini", "GEMINI_SESSION_ID")
	g := geminiSettings{outputLimit: geminiLimit}
	g.watchesReads = flags.has("--acp", "--experimental-acp") // the editor then serves the reads
	g.rules = hook.Rules{
		Allow:         geminiPatterns(splitRules(flags.all("--allowed-tools"))),
		SkipsPrompts:  flags.has("-y", "--yolo") || slices.Contains(flags.each("--approval-mode"), "yolo"),
		CannotApprove: true, ApprovesByProgram: true,
	}
	policies := splitRules(flags.all("--policy", "--admin-policy"))
	folders := []string{geminiSystemFolder(), geminiHome(), filepath.Join(dir, ".gemini")}
	for _, folder := range folders {
		policies = append(policies, g.addSettings(filepath.Join(folder, "settings.json"))...)
	}
	extensions, _ := filepath.Glob(filepath.Join(geminiHome(), "extensions", "*"))
	for _, folder := range extensions {
		g.addSettings(filepath.Join(folder, "hooks", "hooks.json"))
	}
	for _, folder := range append(folders, extensions...) {
		policies = append(policies, filepath.Join(folder, "policies"))
		g.addSubagents(filepath.Join(folder, "agents"))
	}
	for _, path := range policies {
		files := []string{absolute(dir, config.ExpandHome(path))}
		if info, err := os.Stat(files[0]); err == nil && info.IsDir() {
			files = filesIn(files[0], ".toml")
		}
		for _, file := range files {
			g.addPolicy(file)
		}
	}
	g.watchesReads = g.watchesReads || g.rules.Fault != nil
	g.rules.NeedsNoPrefix = !g.watchesResults
	return g
}

func geminiSystemFolder() string {
	folders := map[string]string{
		"darwin": "/Library/Application Support/GeminiCli", "windows": `C:\ProgramData\gemini-cli`,
	}
	return cmp.Or(folders[runtime.GOOS], "/etc/gemini-cli")
}

func geminiPatterns(entries []string) []hook.Pattern {
	return prefixPatterns(geminiShellRules.specifiers(entries))
}

// addSettings reads a settings file, and returns the policy paths that it names.
func (g *geminiSettings) addSettings(path string) (policies []string) {
	var file struct {
		Tools struct {
			Allowed, Exclude, Core, ConfirmationRequired []string
			TruncateToolOutputThreshold                  int
		}
		Hooks                         struct{ BeforeTool, AfterTool []geminiHookGroup }
		PolicyPaths, AdminPolicyPaths []string
	}
	rules, tools := &g.rules, &file.Tools
	rules.Fault = errors.Join(rules.Fault, settings.Decode(path, &file))
	rules.Allow = append(rules.Allow, geminiPatterns(tools.Allowed)...)
	rules.Deny = append(rules.Deny, geminiPatterns(tools.Exclude)...)
	rules.Ask = append(rules.Ask, geminiPatterns(tools.ConfirmationRequired)...)
	if only := geminiPatterns(tools.Core); len(only) > 0 && !slices.Contains(only, "*") {
		rules.NeverWrap = append(rules.NeverWrap, "*") // no other command can run, wtk included
	}
	if tools.TruncateToolOutputThreshold > 0 {
		g.outputLimit = tools.TruncateToolOutputThreshold
	}
	readRestricted := len(geminiReadRules.specifiers(slices.Concat(tools.Exclude, tools.ConfirmationRequired))) > 0
	readLeftOut := tools.Core != nil && len(geminiReadRules.specifiers(tools.Core)) == 0
	readHooked := othersHook(slices.Concat(file.Hooks.BeforeTool, file.Hooks.AfterTool), geminiReadTool)
	g.watchesReads = g.watchesReads || readRestricted || readLeftOut || readHooked
	g.watchesResults = g.watchesResults || othersHook(file.Hooks.AfterTool, geminiShell)
	return slices.Concat(file.PolicyPaths, file.AdminPolicyPaths)
}

type geminiHookGroup struct {
	Matcher string
	Hooks   []struct{ Command string }
}

// othersHook reports whether a hook that is not wtk's may fire for a tool.
func othersHook(groups []geminiHookGroup, tool string) bool {
	for _, group := range groups {
		for _, entry := range group.Hooks {
			if mayMatch(strings.TrimSpace(group.Matcher), tool) && !settings.IsWtkHook(entry.Command) {
				return true
			}
		}
	}
	return false
}

// mayMatch reports whether a JavaScript expression matches text. One that Go cannot read, such as "*", may.
func mayMatch(expression, text string) bool {
	matched, err := regexp.MatchString(expression, text)
	return matched || err != nil
}

// addSubagents looks for a subagent that has the shell and no read_file. No event says which agent is running.
func (g *geminiSettings) addSubagents(folder string) {
	for _, path := range filesIn(folder, ".md") {
		text, _ := settings.Read(path)
		frontMatter, _, _ := strings.Cut(string(text), "\n---")
		if strings.Contains(frontMatter, geminiShell) && !strings.Contains(frontMatter, geminiReadTool) {
			g.watchesReads = true
		}
	}
}

type geminiPolicyRule struct {
	ToolName, CommandPrefix                      any // a string or a list
	CommandRegex, ArgsPattern, Decision, McpName string
}

func (r geminiPolicyRule) covers(tool string) bool {
	tools := oneOrMany(r.ToolName)
	return r.McpName == "" && (len(tools) == 0 || slices.Contains(tools, tool) || slices.Contains(tools, "*"))
}

func (g *geminiSettings) addPolicy(path string) {
	var policy struct{ Rule []geminiPolicyRule }
	g.rules.Fault = errors.Join(g.rules.Fault, settings.DecodeTOML(path, &policy))
	resultFile := filepath.Join(geminiHome(), "tmp", "project", geminiResultsName, "result-0.txt")
	for _, rule := range policy.Rule {
		restrictsReads := rule.covers(geminiReadTool) && rule.Decision != "allow"
		if restrictsReads && mayMatch(rule.ArgsPattern, `{"file_path":`+settings.Quote(resultFile)+"}") {
			g.watchesReads = true
		}
		if rule.covers(geminiShell) {
			addGeminiShellRule(&g.rules, rule)
		}
	}
}

func addGeminiShellRule(rules *hook.Rules, rule geminiPolicyRule) {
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
	*to = append(*to, prefixPatterns(prefixes)...)
}

// oneOrMany returns the strings of a setting that is a string or a list.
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
