//go:build e2e

package agents

import (
	"path/filepath"
	"testing"

	"github.com/wtk-project/wtk/internal/e2e/rig"
)

func geminiRule(prefix, decision, priority string) string {
	return "[[rule]]\ntoolName = 'run_shell_command'\ncommandPrefix = '" + prefix + "'\ndecision = '" + decision + "'\npriority = " + priority + "\n"
}

func TestGemini(t *testing.T) {
	s := newProject(t, rig.Gemini)
	s.Write(filepath.Join(s.Home, ".gemini", "policies", "mine.toml"), geminiRule("git commit", "deny", "200"))
	s.Init("-g")
	s.Args = []string{"--approval-mode", "yolo"}
	play(s,
		expect(s.Shell(goTest), condensedTests, has("Exit Code: 1")),
		recalled(s),
		expect(s.Shell("git status"), condensedStatus),
		expect(s.Shell("go test -v .").With("dir_path", "sub"), has("shop/sub"), lacks("TestBroken")),
		expect(s.Shell(commit), has("denied")),
		expect(s.Shell("wtk bypass "+commit), has("deny rule")),
		expect(withoutWtk(s, s.Shell(goTest)), rawTests),
	)
	wantNoCommit(s)
	wantNote(s)
}

func TestGeminiAllowRules(t *testing.T) {
	s := newProject(t, rig.Gemini)
	policy := geminiRule("git status", "allow", "100") + geminiRule("go vet", "allow", "100") + geminiRule("go test", "allow", "100") + geminiRule("wtk go test", "allow", "100")
	s.Write(filepath.Join(s.Home, ".gemini", "policies", "mine.toml"), policy)
	s.Init("-g")
	play(s,
		expect(s.Shell("git status"), has("notes.txt")),
		expect(s.Shell("go vet ./sub"), lacks("denied")),
		expect(s.Shell(goTest), condensedTests),
		expect(s.Shell(commit), has("denied")),
	)
}
