package rtk

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

const rtkSettings = "\ufeff" + `[tracking]
enabled = true
history_days = 30
[display]
emoji = false
[retriever]
mode = "disabled"
retention_days = 0
[hooks]
exclude_commands = ["curl", "^(?!x)", "git push"]
`

func writeConfig(u *wtktest.User, program, name, content string) {
	u.Write(filepath.Join(u.Home, ".config", program, name), content)
}

func TestSettingsIntoANewFile(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	writeConfig(u, "rtk", "config.toml", strings.ReplaceAll(rtkSettings, "\n", "\r\n"))
	writeConfig(u, "rtk", "pipeline.toml", "")
	u.Wtk("import", "rtk", "--dry-run").Want(t, 0, "would import")
	u.Bash("ls ~/.config").Is(t, 0, "rtk\n")
	u.Wtk("import", "rtk").Want(t, 0, "no equivalent  display.emoji", "no equivalent  retriever.retention_days = 0", "^(?!x)", "pipeline.toml")
	u.Wtk("config").Want(t, 0, "history_days = 30", "mode = 'never'", "['curl', 'git push']", "retention_days = 14")
}

func TestOwnSettingsAndCommentsStay(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	writeConfig(u, "rtk", "config.toml", rtkSettings)
	writeConfig(u, "wtk", "config.toml", "# mine\r\n[hooks]\r\nexclude_commands = [\r\n  'curl', # why\r\n]\r\n[recall] # kept\r\n[tracking]\r\nhistory_days = 7")
	for range 2 {
		u.Wtk("import", "rtk").Want(t, 0, "tracking.history_days = 7, where RTK has tracking.history_days = 30")
		u.Bash("cat ~/.config/wtk/config.toml").Is(t, 0,
			"# mine\r\n[hooks]\r\nexclude_commands = ['git push', \r\n  'curl', # why\r\n]\r\n[recall] # kept\r\nmode = 'never'\r\n[tracking]\r\nhistory_days = 7")
	}
	writeConfig(u, "wtk", "config.toml", "recall = { max_entries = 5 }\n")
	u.Wtk("import", "rtk").Want(t, 0, "add it by hand")
	u.Wtk("config").Want(t, 0, "max_entries = 5", "history_days = 30")
	writeConfig(u, "wtk", "config.toml", "[hooks\n")
	u.Wtk("import", "rtk").Want(t, 1, "wtk's own", "line 1")
	u.Bash("cat ~/.config/wtk/config.toml").Is(t, 0, "[hooks\n")
}

func TestFilters(t *testing.T) {
	t.Parallel()
	const (
		header = "schema_version = 1\n"
		deploy = "[filters.deploy] # noisy\nmatch_command = '^deploy'\nreplace = [{ pattern = 'a', replacement = 'b' }]\n[[tests.deploy]]\nname = 'one'\ninput = 'a'\nexpected = 'b'\n"
		ship   = "[filters.ship]\nmatch_command = '^ship'\n"
		shown  = "cat ~/.config/wtk/filters.toml"
	)
	u := wtktest.NewUser(t)
	writeConfig(u, "rtk", "filters.toml", header+deploy+ship)
	u.Wtk("import", "rtk").Want(t, 0, "imported       deploy, ship")
	u.Bash(shown).Is(t, 0, header+deploy+ship)

	own := header + ship + "max_lines = 3"
	writeConfig(u, "wtk", "filters.toml", own)
	u.Wtk("import", "rtk").Want(t, 0, "imported       deploy\n", "kept wtk's     ship")
	merged := u.Bash(shown).Want(t, 0, own, "[[tests.deploy]]")
	u.Wtk("import", "rtk").Want(t, 0, "already there  deploy")
	u.Bash(shown).Is(t, 0, merged.Output)

	writeConfig(u, "rtk", "filters.toml", header+"[filters.new]\nmatch_comand = 'x'\n")
	u.Wtk("import", "rtk").Want(t, 1, "line 3", "match_comand")
	u.Bash(shown).Is(t, 0, merged.Output)
}

// FuzzCarry checks that no pair of sound files gives one that does not parse or has lost a key.
func FuzzCarry(f *testing.F) {
	f.Add(rtkSettings, "[hooks]\nexclude_commands = [ # none\n]\n")
	f.Add(rtkSettings, "note = '''\n[tracking]\n'''\nhooks.exclude_commands = 5")
	f.Add("[hooks]\nexclude_commands = [[1], {a = 1}]\n[tee]\nenabled = [false]", "[hooks]\nexclude_commands = [[1]]")
	f.Fuzz(func(t *testing.T, rtk, own string) {
		theirs, _ := flatten([]byte(rtk))
		before, err := flatten([]byte(own))
		if err != nil {
			return
		}
		for key, to := range equivalents() {
			if value, ok := theirs[key]; ok {
				own = (&importer{out: io.Discard}).carry(own, key, value, to)
			}
		}
		if after, err := flatten([]byte(own)); err != nil || len(after) < len(before) {
			t.Errorf("%v:\n%s", err, own)
		}
	})
}
