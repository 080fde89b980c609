//go:build e2e

package agents

import (
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/e2e/rig"
)

// longTests prints more than Copilot and OpenCode pass on, so that they save it to a file.
const longTests = "go test -v -count=15 ./..."

func TestCopilot(t *testing.T) {
	s := newProject(t, rig.Copilot)
	s.Init("-g")
	s.Args = []string{"--allow-tool", "shell(go:*)", "--allow-tool", "shell(git:*)", "--allow-tool", "shell(wtk:*)", "--deny-tool", "shell(git commit)"}
	play(s,
		expect(s.Shell(goTest), condensedTests, has("exit code 1>")),
		recalled(s),
		expect(s.Shell("git status"), condensedStatus),
		expect(s.Shell("go build ./... && "+goTest), condensedTests),
		expect(s.Shell(longTests), condensedTests),
		expect(s.Shell(commit), has("denied")),
		expect(s.Shell("wtk bypass "+commit), has("deny rule")),
		expect(s.Shell("make"), has("denied")),
		expect(withoutWtk(s, s.Shell(goTest)), rawTests),
	)
	wantNoCommit(s)
	wantNote(s)
}

func TestCopilotWithClaudesHookToo(t *testing.T) {
	s := newProject(t, rig.Copilot)
	s.Init("-g")
	s.Write(".claude/settings.json", `{"permissions":{"allow":["Bash"]}}`)
	s.Wtk("init", "--agent", "claude").Want(t, 0)
	s.Setenv("COPILOT_ALLOW_ALL", "true")
	s.Args = []string{"--deny-tool", "shell(git commit)"}
	play(s, expect(s.Shell(goTest), condensedTests), expect(s.Shell(commit), has("denied")))
	wantNoCommit(s)
	if history := s.Wtk("gain", "--format", "json").Output; !strings.Contains(history, `"total_commands": 1,`) {
		t.Errorf("%s was not counted once:\n%.600s", goTest, history)
	}
}
