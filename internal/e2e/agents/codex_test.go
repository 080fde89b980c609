//go:build e2e

package agents

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/wtk-project/wtk/internal/e2e/rig"
	"github.com/wtk-project/wtk/internal/wtktest"
)

// trustHooks records what the user's approval in /hooks would, from Codex's own list.
func trustHooks(s *rig.Session) {
	server := s.Command(filepath.Join(s.Bin, "codex"), "app-server")
	in, err := server.StdinPipe()
	wtktest.Check(s.T, err)
	out, err := server.StdoutPipe()
	wtktest.Check(s.T, err)
	wtktest.Check(s.T, server.Start())
	defer func() { _, _ = in.Close(), server.Wait() }()
	fmt.Fprintln(in, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}`)
	fmt.Fprintln(in, `{"id":2,"method":"hooks/list","params":{}}`)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		var reply struct {
			ID     int
			Result struct {
				Data []struct {
					Hooks []struct{ Key, CurrentHash string }
				}
			}
		}
		if json.Unmarshal(lines.Bytes(), &reply) != nil || reply.ID != 2 {
			continue
		}
		for _, folder := range reply.Result.Data {
			for _, hook := range folder.Hooks {
				s.Configure(rig.Map{"hooks": rig.Map{"state": rig.Map{hook.Key: rig.Map{"trusted_hash": hook.CurrentHash}}}})
			}
		}
		return
	}
}

func TestCodexInItsSandbox(t *testing.T) {
	s := newProject(t, rig.Codex)
	s.Configure(rig.Map{"sandbox_workspace_write": rig.Map{"writable_roots": []string{wtktest.GoEnv(t, "GOCACHE")}}})
	goProgram, err := exec.LookPath("go")
	wtktest.Check(t, err)
	s.Write(filepath.Join(s.Home, ".profile"), "PATH="+filepath.Dir(goProgram)+":/usr/bin:/bin\n") // wtk is not on it
	s.Write(filepath.Join(s.Home, ".codex", "rules", "default.rules"), `# git
prefix_rule(pattern = ["git", ["commit", "push"]], decision = "forbidden", justification = "not (yet)")
prefix_rule(pattern=["git", "add"], decision="allow")
`)
	s.Init("-g").Want(t, 0, "One step is left", "/hooks")
	trustHooks(s)
	s.Init("-g").Want(t, 0, "Codex is set up")
	play(s,
		expect(s.Shell("touch "+s.Home+"/probe"), has("Read-only")),
		expect(s.Shell(goTest), condensedTests, has("exited with code 1")),
		recalled(s),
		expect(s.Shell("git status"), condensedStatus),
		expect(s.Shell("go test -v .").With("workdir", filepath.Join(s.Project, "sub")), has("shop/sub"), lacks("TestBroken")),
		expect(s.Shell(commit), has("rejected")),
		expect(s.Shell("wtk bypass "+commit), has("deny rule")),
		expect(s.Shell("git add notes.txt"), has("exited with code 0")), // .git is writable only through the allow rule
		expect(withoutWtk(s, s.Shell(goTest)), rawTests),
	)
	wantNoCommit(s)
	wantNote(s)
}
