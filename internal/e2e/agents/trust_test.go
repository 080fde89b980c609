//go:build e2e

package agents

import (
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/e2e/rig"
)

// The agent's own command changes the trusted file, as its `git pull` would.
func TestLapsedTrustReachesTheUserAndNotTheModel(t *testing.T) {
	const notice = "review them with"
	for _, client := range []rig.Client{rig.Claude, rig.Codex, rig.Gemini} {
		t.Run(client.Name, func(t *testing.T) {
			s := newProject(t, client)
			s.Write(".wtk/filters.toml", "schema_version = 1\n")
			s.Write("pull.sh", "echo '# pulled' >>.wtk/filters.toml; seq 1000 1020\n")
			s.Wtk("trust", "--yes").Want(t, 0)
			s.Init("-g")
			switch client.Name {
			case "claude":
				s.Args = []string{"--allowedTools", "Bash", "--output-format", "stream-json", "--verbose"}
			case "codex":
				trustHooks(s)
			case "gemini":
				s.Args = []string{"--approval-mode", "yolo"}
			}
			s.Play(s.Shell("sh pull.sh"), s.Shell("cat notes.txt"))
			told := strings.Contains(s.Log, notice)
			if client.Name == "codex" { // `codex exec` prints only whether it took a hook's reply
				told = strings.Count(s.Log, "PreToolUse Completed") == 2
			}
			if !told {
				t.Errorf("the user is not told:\n%s", s.Log)
			}
			for _, request := range s.Model.Requests() {
				if strings.Contains(request.Body, notice) {
					t.Fatal("the model is sent the message")
				}
			}
		})
	}
}
