package agent

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook"
)

func droid() Agent {
	return Agent{
		Name: "droid", Title: "Droid", Rules: droidRules, limits: limitOf(40_000), userAgent: "factory-cli",
		Advice:   "Droid rates any changed command as high risk, so wtk condenses only at the autonomy level High.",
		programs: []string{"droid"}, home: droidHome(),
		targets: droidTargets, obstacles: droidObstacles,
		sample: claudeSample("PreToolUse", "Execute"), answer: droidAnswer,
	}
}

func droidHome() string { return filepath.Join(userFolder("FACTORY_HOME_OVERRIDE"), ".factory") }

// droidFiles returns the file whose hooks count, and settings.json.
// Making a hooks.json would silence the hooks in the latter.
func droidFiles(s Setup) (inForce, fallback settings.Target) {
	dir := s.folder(droidHome(), ".factory")
	target := func(path string, at ...string) settings.Target {
		entry := settings.Nested("Execute", s.hookCommand("droid"), at...)
		return settings.Target{Path: path, Edit: settings.Hooks{Entries: []settings.Entry{entry}}}
	}
	fallback = target(filepath.Join(dir, "settings.json"), "hooks", "PreToolUse")
	for _, path := range []string{filepath.Join(dir, "hooks.json"), filepath.Join(dir, "hooks", "hooks.json")} {
		if _, err := os.Stat(path); err != nil {
			continue
		}
		var file object
		if settings.Decode(path, &file) == nil && file["hooks"] != nil { // both layouts are in use
			return target(path, "hooks", "PreToolUse"), fallback
		}
		return target(path, "PreToolUse"), fallback
	}
	return fallback, fallback
}

func droidTargets(s Setup) []settings.Target {
	inForce, fallback := droidFiles(s)
	if state, _ := fallback.State(); state.Installed && fallback.Path != inForce.Path {
		return []settings.Target{inForce, fallback} // so that uninstalling finds it
	}
	return []settings.Target{inForce}
}

func droidObstacles(s Setup) []string {
	inForce, _ := droidFiles(s)
	if state, _ := inForce.State(); !state.Installed {
		return []string{inForce.Path + " silences the hook in settings.json; run init for droid again"}
	}
	return nil
}

// A droidRule is an entry of the setting permissionRules.
type droidRule struct {
	Decision string
	Enabled  *bool
	Match    struct {
		Prefix []any // each word is a string, or a list of alternatives
		HasArg any   // a later argument that must be there, in the same form
	}
}

func (r droidRule) pattern() hook.Pattern {
	oneOf := func(word any) string {
		alternatives := oneOrMany(word)
		for i, text := range alternatives {
			alternatives[i] = regexp.QuoteMeta(text)
		}
		return "(?:" + strings.Join(alternatives, "|") + ")"
	}
	var words []string
	for _, word := range r.Match.Prefix {
		words = append(words, oneOf(word))
	}
	if r.Match.HasArg != nil {
		words = append(words, "(?:.* )?"+oneOf(r.Match.HasArg))
	}
	return hook.RegexpPattern("^" + strings.Join(words, " ") + "(?: |$)")
}

// droidRules takes no allow rule as certain, since a hook's approval would skip all of Droid's checks.
func droidRules(dir string) hook.Rules {
	rules := hook.Rules{CannotApprove: true, NeverWrap: []hook.Pattern{droidGitGuard}}
	lists := map[string]*[]hook.Pattern{"allow": &rules.MaybeAllow, "block": &rules.Deny}
	folders := append([]string{droidHome()}, namedFoldersUp(dir, ".factory")...)
	for _, folder := range slices.Compact(folders) {
		for _, name := range []string{"settings.json", "settings.local.json"} {
			var file struct {
				CommandAllowlist, CommandDenylist, CommandBlocklist []string
				PermissionRules                                     struct {
					Version int
					Rules   []droidRule
				}
			}
			path := filepath.Join(folder, name)
			rules.Fault = errors.Join(rules.Fault, settings.Decode(path, &file))
			if version := file.PermissionRules.Version; version > 1 {
				tooNew := fmt.Errorf("%s: permissionRules has version %d; upgrade wtk", path, version)
				rules.Fault = errors.Join(rules.Fault, tooNew)
			}
			rules.MaybeAllow = append(rules.MaybeAllow, prefixPatterns(file.CommandAllowlist)...)
			rules.Ask = append(rules.Ask, prefixPatterns(file.CommandDenylist)...)
			rules.Deny = append(rules.Deny, prefixPatterns(file.CommandBlocklist)...)
			for _, rule := range file.PermissionRules.Rules {
				if list := cmp.Or(lists[rule.Decision], &rules.Ask); rule.Enabled == nil || *rule.Enabled {
					*list = append(*list, rule.pattern())
				}
			}
		}
	}
	return rules
}

// droidGitGuard matches the git commands for which Droid always asks, since they may run code or write files.
var droidGitGuard = hook.RegexpPattern(`^git\b.* (-c|-p\b|--(config-env|exec-path|paginate|upload-pack|receive-pack|` +
	`output|ext-diff|textconv|show-signature))`)

func droidAnswer(h hook.Host, event object) any {
	input := event.child("tool_input")
	if !isEvent(event, "PreToolUse", "Execute") || input.flag("fireAndForget") {
		return nil
	}
	rules := droidRules(event.text("cwd"))
	rules.SkipsPrompts = event.text("permission_mode") == "auto-high"
	h.Paired = !rules.SkipsPrompts // Droid's default rules allow read-only commands
	// Droid drops the model's risk level from a changed command, and then takes the risk for high.
	raisesRisk := input["riskLevel"] != nil && !rules.SkipsPrompts
	if raisesRisk || droidRunsScripts(event.text("transcript_path")) {
		rules.NeverWrap = append(rules.NeverWrap, "*")
	}
	call := callUnder(rules, "droid", input.text("command"), event.text("cwd"))
	return rewriteReply(h.Before(call), input)
}

// droidRunsScripts reports whether the session lets a program call the shell. No event marks such a call.
func droidRunsScripts(transcript string) bool {
	var session struct{ ToolExecutionMode string }
	if name, ok := strings.CutSuffix(transcript, ".jsonl"); ok {
		_ = settings.Decode(name+".settings.json", &session)
	}
	return cmp.Or(session.ToolExecutionMode, "direct_only") != "direct_only"
}
