//go:build e2e

// Package relays runs the plugins that init writes under mock hosts. It needs Node 22.6 or later, and Python 3.
package relays

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

func TestPlugins(t *testing.T) {
	testdata, err := filepath.Abs("testdata")
	wtktest.Check(t, err)
	node := []string{"node", "--no-warnings", "--experimental-strip-types", filepath.Join(testdata, "host.mts")}
	output := failingRun(t)
	for agent, c := range map[string]struct {
		host   []string
		plugin string
	}{
		"kilo":     {node, ".config/kilo/plugin/wtk.js"},
		"pi":       {node, ".pi/agent/extensions/wtk.ts"},
		"amp":      {node, ".config/amp/plugins/wtk.ts"},
		"openclaw": {node, ".openclaw/extensions/wtk/index.ts"},
		"hermes":   {[]string{"python3", filepath.Join(testdata, "host.py")}, ".hermes/plugins/wtk/__init__.py"},
	} {
		t.Run(agent, func(t *testing.T) {
			t.Parallel()
			u := wtktest.NewUser(t)
			u.Wtk("init", "-g", "--agent", agent).Want(t, 0)
			run := func() wtktest.Result {
				command := u.Command(c.host[0], c.host[1:]...)
				command.Args = append(command.Args, agent, filepath.Join(u.Home, c.plugin), u.Write("output", output))
				return u.Run(command)
			}
			id := run().Want(t, 0, "TestBroken", "sum_test.go:", "got 3, want 4", "]\nexit 1").RecallID()
			u.Wtk("recall", "--full", id).Is(t, 0, output)

			if agent != "amp" { // it has no script mode
				u.Setenv("CALLER", "script")
				run().Is(t, 0, output+"exit 1")
				u.Setenv("CALLER", "model")
			}

			wtktest.Check(t, os.Remove(filepath.Join(u.Bin, "wtk")))
			run().Is(t, 0, output+"exit 1")
			u.Stub("wtk", "echo garbage; exit 2")
			run().Is(t, 0, output+"exit 1")
		})
	}
}

// failingRun gives what the real go prints for many passing tests and one that fails.
func failingRun(t *testing.T) string {
	u := wtktest.NewUser(t)
	source := "package sum\n\nimport \"testing\"\n\nfunc TestBroken(t *testing.T) { t.Error(\"got 3, want 4\") }\n"
	for i := range 40 {
		source += fmt.Sprintf("func TestSound%d(*testing.T) {}\n", i)
	}
	command := u.Command("go", "test", "-v", u.Write("sum_test.go", source))
	command.Env = os.Environ() // for the build cache
	return u.Run(command).Want(t, 1).Output
}
