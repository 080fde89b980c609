package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

func TestASharedNoteStaysUntilItsLastAgentLeaves(t *testing.T) {
	t.Parallel()
	const prefixRule = "before shell commands"
	for name, c := range map[string]struct {
		links         string // shell that makes the two agents share AGENTS.md
		leaves, stays string
		cloned        bool // the files came with a commit, so there is no receipt
	}{
		"the link's agent leaves":   {links: "ln -s AGENTS.md GEMINI.md", leaves: "gemini", stays: "codex"},
		"the target's agent leaves": {links: "ln -s AGENTS.md GEMINI.md", leaves: "codex", stays: "gemini"},
		"no receipt":                {links: "ln -s AGENTS.md GEMINI.md", leaves: "gemini", stays: "codex", cloned: true},
		"a chain of links": {
			links:  "mkdir docs; ln -s docs .github; ln -s AGENTS.md a.md; ln -s ../a.md docs/copilot-instructions.md",
			leaves: "copilot", stays: "codex",
		},
		"a prefix rule leaves":                      {links: "ln -s AGENTS.md .clinerules", leaves: "cline", stays: "codex"},
		"a prefix rule stays":                       {links: "ln -s AGENTS.md .clinerules", leaves: "codex", stays: "cline"},
		"the last file that Roo Code falls back on": {links: "ln -s AGENTS.md .clinerules", leaves: "codex", stays: "roo"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := wtktest.NewUser(t)
			u.Setenv("XDG_DATA_HOME", u.Temp)
			shared := u.Write("AGENTS.md", "Indent with tabs.")
			u.Bash(c.links).Want(t, 0)
			before := snapshot(t, u.Project)
			u.Wtk("init", "--agent", c.stays+","+c.leaves).Want(t, 0)
			if c.cloned {
				wtktest.Check(t, os.RemoveAll(filepath.Join(u.Temp, "wtk", "init")))
			}
			u.Wtk("init", "--uninstall", "--agent", c.leaves).Want(t, 0)
			text := snapshot(t, u.Project)[shared]
			typesPrefix := c.stays == "cline" || c.stays == "roo"
			if strings.Count(text, "wtk:begin") != 1 || strings.Contains(text, prefixRule) != typesPrefix {
				t.Errorf("without %s, %s reads:\n%s", c.leaves, c.stays, text)
			}
			u.Wtk("init", "--uninstall", "--agent", c.stays).Want(t, 0)
			after := snapshot(t, u.Project)
			if strings.Contains(after[shared], "wtk") || !c.cloned && !maps.Equal(before, after) {
				t.Errorf("the files are\n%q\nwant\n%q", after, before)
			}
		})
	}
}
