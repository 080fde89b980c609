//go:build e2e

// Package marketplace installs the plugin that `make dist` wrote into the real Claude Code, offline.
package marketplace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/e2e/rig"
	"github.com/wtk-project/wtk/internal/wtktest"
)

func TestMain(m *testing.M) { rig.Main(m) }

const check = "./check.sh"

// withPlugin returns a session that has the plugin and no other set-up, and a script with a failing test.
func withPlugin(t *testing.T) *rig.Session {
	t.Parallel()
	s := rig.New(t, rig.Claude)
	s.Env = append(s.Env, "ANTHROPIC_API_KEY=dummy", "DISABLE_AUTOUPDATER=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	wtktest.Check(t, os.CopyFS(s.Home+"/marketplace", os.DirFS(filepath.Join(wtktest.Root(), "dist", "claude"))))
	s.Bash(`claude plugin marketplace add ~/marketplace && claude plugin install wtk@wtk`).Want(t, 0)
	s.Configure(rig.Map{"permissions": rig.Map{"allow": []string{"Bash(" + check + ")"}}})
	s.Write("go.mod", "module shop\n\ngo 1.22\n")
	source := "package shop\n\nimport \"testing\"\n\nfunc TestBroken(t *testing.T) { t.Error(\"got 1, want 2\") }\n"
	for _, letter := range "ABCDEFGHIJKL" {
		source += "func TestFine" + string(letter) + "(t *testing.T) {}\n"
	}
	s.Write("shop_test.go", source)
	s.Write(check, "#!/bin/sh\nexec go test -v\n")
	s.Env = append(s.Env, "GOCACHE="+wtktest.GoEnv(t, "GOCACHE"), "GOFLAGS=-trimpath -buildvcs=false", "CGO_ENABLED=0")
	s.Bash("chmod +x "+check).Want(t, 0)
	return s
}

// wantCondensedOnce plays a failing script, whose result only the mod can replace.
func wantCondensedOnce(s *rig.Session) {
	s.T.Helper()
	text := s.Play(s.Shell(check))[0].Text
	isCondensed := strings.Contains(text, "got 1, want 2") && !strings.Contains(text, "--- PASS")
	if !isCondensed || strings.Count(text, "[wtk: ") != 1 {
		s.T.Errorf("the model got:\n%s", text)
	}
}

func TestPluginCondensesWithoutInit(t *testing.T) {
	s := withPlugin(t)
	for _, folder := range []string{"~/marketplace", "~/marketplace/wtk"} {
		s.Bash("claude plugin validate --strict "+folder).Want(t, 0, "Validation passed")
	}
	wantCondensedOnce(s)
	s.Wtk("doctor").Want(t, 0, "wtk's plugin is enabled")
}

func TestPluginBesideInitCondensesOnce(t *testing.T) {
	s := withPlugin(t)
	s.Init("-g")
	wantCondensedOnce(s)
}

func TestPluginWithoutTheProgramSaysSo(t *testing.T) {
	s := withPlugin(t)
	wtktest.Check(t, os.Remove(filepath.Join(s.Bin, "wtk")))
	s.Args = []string{"--output-format", "stream-json", "--verbose"}
	if text := s.Play(s.Shell(check))[0].Text; !strings.Contains(text, "--- PASS") {
		t.Errorf("want the raw output:\n%s", text)
	}
	if !strings.Contains(s.Log, "wtk is not on PATH") {
		t.Errorf("the user is not told:\n%.2000s", s.Log)
	}
}
