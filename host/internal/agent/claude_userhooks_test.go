package agent

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func hookTable(event, matcher, handler string) string {
	return fmt.Sprintf(`{"hooks":{%q:[{"matcher":%q,"hooks":[{"type":"command",%s}]}]}}`, event, matcher, handler)
}

func TestLinesThatAnotherHookSeesAreLeftAlone(t *testing.T) {
	const mine = `"command":"mine.sh"`
	for name, c := range map[string]struct{ table, allowed, unlisted string }{
		"before":          {hookTable("PreToolUse", "Bash", mine), untouched, untouched},
		"after, any tool": {hookTable("PostToolUse", "", mine), untouched, untouched},
		"a failure":       {hookTable("PostToolUseFailure", "^B.*", mine), untouched, untouched},
		"a prompt":        {hookTable("PermissionRequest", "*", mine), approved, untouched},
		"gated":           {hookTable("PostToolUse", "Edit|Bash", mine+`,"if":"Bash(make:*)"`), approved, untouched},
		"gated on wtk":    {hookTable("PreToolUse", "Bash", mine+`,"if":"Bash(wtk go *)"`), untouched, prefixed},
		"gated on a file": {hookTable("PreToolUse", "", mine+`,"if":"Edit(*.go)"`), approved, prefixed},
		"another tool":    {hookTable("PreToolUse", "Edit|Write", mine), approved, prefixed},
		"another event":   {hookTable("Stop", "", mine), approved, prefixed},
		"wtk's own":       {hookTable("PreToolUse", "Bash", `"command":"/opt/wtk hook claude --paired"`), approved, prefixed},
	} {
		t.Run(name, func(t *testing.T) {
			u := newClaudeUser(t, allowGoTest)
			u.write(".claude/settings.json", c.table)
			u.want(c.allowed, "go test")
			u.want(c.unlisted, "cd . && make all")
			u.want(approved, "wtk recall 3f9a1c")
			named := strings.Contains(fmt.Sprint(claudeChecks(u.project)), "mine.sh")
			if blocks := c.allowed == untouched || c.unlisted == untouched; named != blocks {
				t.Errorf("doctor says %v", claudeChecks(u.project))
			}
		})
	}
}

func TestAGatedHookRunsForALineThatIsNotPlain(t *testing.T) {
	u := newClaudeUser(t, hookTable("PreToolUse", "Bash", `"command":"mine.sh","if":"Bash(git push:*)"`))
	u.want(prefixed, "make all")
	u.want(untouched, "make $TARGET")
}

func TestHooksOfPluginsCount(t *testing.T) {
	table := hookTable("PreToolUse", "Bash", `"command":"mine.sh"`)
	for name, files := range map[string]map[string]string{
		"the usual file":  {"hooks/hooks.json": table},
		"in the manifest": {".claude-plugin/plugin.json": table},
		"a named file":    {".claude-plugin/plugin.json": `{"hooks":["./more.json"]}`, "more.json": table},
	} {
		t.Run(name, func(t *testing.T) {
			u := newClaudeUser(t, `{"enabledPlugins":{"guard@shop":false}}`)
			for path, content := range files {
				u.write("~/guard/"+path, content)
			}
			folder := filepath.ToSlash(filepath.Join(u.home, "guard"))
			u.write("~/.claude/plugins/installed_plugins.json", `{"version":2,"plugins":{"guard@shop":[{"installPath":"`+folder+`"}]}}`)
			u.want(prefixed, "make")
			u.write(".claude/settings.json", `{"enabledPlugins":{"guard@shop":true}}`)
			u.want(untouched, "make")
		})
	}
	u := newClaudeUser(t, "")
	u.write("~/.claude/skills/guard/hooks/hooks.json", table)
	u.want(untouched, "make")
}

func TestDoctorNamesHooksThatCannotBeKnown(t *testing.T) {
	u := newClaudeUser(t, "")
	u.write(".claude/agents/reviewer.md", "---\nname: reviewer\nhooks:\n  PreToolUse:\n    - matcher: Bash\n---\nReview.\n")
	u.write(".claude/agents/writer.md", "---\nname: writer\n---\nhooks:\n  PreToolUse:\n")
	if said := fmt.Sprint(claudeChecks(u.project)); !strings.Contains(said, "reviewer.md") || strings.Contains(said, "writer.md") {
		t.Error(said)
	}
}
