package agent

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/wtk-project/wtk/host/internal/hook"
)

// A rule that approves is read strictly, and any other in the widest way.
var (
	claudeStrictRules = ruleSyntax{tools: []string{"Bash"}, escapes: true}
	claudeLooseRules  = ruleSyntax{tools: []string{"Bash", "Bash*", "*"}, escapes: true, ignoreCase: true}
	claudeReadRules   = ruleSyntax{tools: []string{"Read"}}
)

// claudeRules merges the settings and flags that Claude Code reads. Restrictions are taken
// from every source that might apply, and approvals only from those that certainly do.
func claudeRules(dir string) hook.Rules {
	dir, _ = filepath.Abs(dir)
	s := readClaudeSettings(dir)
	rules := claudeBuiltinChecks(s.project, dir)
	rules.CutsFailures, rules.IsFunction, rules.UserHooks = true, claudeShellDefines(), sync.OnceValue(s.userHooks)

	managedOnly := s.anyManaged(func(file object) bool { return file.flag("allowManagedPermissionRulesOnly") })
	for _, source := range s.sources {
		rules.Fault = errors.Join(rules.Fault, source.err)
		lists := source.child("permissions")
		allow := field[[]string](lists, "allow")
		approves := len(allow) > 0 && (source.managed || !managedOnly) && source.invalid() == nil && source.loaded()
		addClaudeApprovals(&rules, allow, approves)
		addClaudeRestrictions(&rules, field[[]string](lists, "ask"), field[[]string](lists, "deny"))
		rules.NeverWrap = append(rules.NeverWrap, field[[]hook.Pattern](source.child("sandbox"), "excludedCommands")...)
	}
	addClaudeApprovals(&rules, splitRules(s.flags.all("--allowedTools", "--allowed-tools")), !managedOnly)
	addClaudeRestrictions(&rules, nil, splitRules(s.flags.all("--disallowedTools", "--disallowed-tools")))
	return rules
}

func addClaudeApprovals(rules *hook.Rules, entries []string, inForce bool) {
	for i, entry := range entries {
		to := &rules.MaybeAllow
		if inForce && isPlainClaudeRule(entry) {
			to = &rules.Allow
		}
		for _, specifier := range claudeStrictRules.specifiers(entries[i : i+1]) {
			*to = append(*to, hook.Pattern(specifier))
		}
	}
}

// isPlainClaudeRule reports whether Claude Code gives a rule the meaning that hook.Pattern does. It
// ignores a malformed rule, takes \* for a star, and reads a final * differently beside another.
func isPlainClaudeRule(entry string) bool {
	specifier, wellFormed := strings.CutSuffix(strings.TrimPrefix(entry, "Bash("), ")")
	if !wellFormed || !strings.HasPrefix(entry, "Bash(") {
		return entry == "Bash"
	}
	hasOpenEnd := strings.HasSuffix(specifier, ":*") || strings.HasSuffix(specifier, " *")
	isAmbiguous := strings.Contains(specifier, `\*`) || strings.Contains(specifier, ":* ") ||
		hasOpenEnd && strings.Count(specifier, "*") > 1
	return specifier != "" && !isAmbiguous
}

func addClaudeRestrictions(rules *hook.Rules, ask, deny []string) {
	rules.Ask = append(rules.Ask, claudeLoosePatterns(ask)...)
	rules.Deny = append(rules.Deny, claudeLoosePatterns(deny)...)
	rules.ProtectedPaths = append(rules.ProtectedPaths, claudeReadRules.specifiers(slices.Concat(ask, deny))...)
}

// claudeLoosePatterns returns patterns that match at least the commands that these rules do.
func claudeLoosePatterns(entries []string) (patterns []hook.Pattern) {
	for _, specifier := range claudeLooseRules.specifiers(entries) {
		patterns = append(patterns, hook.Pattern(strings.ReplaceAll(specifier, `\*`, "*")))
	}
	return patterns
}

// ForScript returns a call under Claude Code's rules as a script makes it. The script is itself one of
// the user's hooks, and may serve an agent whose shell is not Claude Code's.
func ForScript(call hook.Call) hook.Call {
	call.Rules = func() hook.Rules {
		rules := claudeRules(call.Dir)
		if rules.UserHooks = nil; os.Getenv("CLAUDE_PROJECT_DIR")+os.Getenv("CLAUDECODE") == "" {
			rules.IsFunction = nil
		}
		return rules
	}
	return call
}
