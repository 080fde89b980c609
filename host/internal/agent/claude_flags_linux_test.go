package agent

import (
	"os/exec"
	"strconv"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// startedWith makes the user's client a process with these arguments.
func (u claudeUser) startedWith(args ...string) {
	client := exec.Command("/bin/sh", append([]string{"-c", "echo; read -r line", "claude"}, args...)...)
	stdin, _ := client.StdinPipe()
	stdout, _ := client.StdoutPipe()
	wtktest.Check(u.t, client.Start())
	u.t.Cleanup(func() { _, _ = stdin.Close(), client.Wait() })
	_, _ = stdout.Read(make([]byte, 1)) // it is running
	u.t.Setenv("CLAUDE_PID", strconv.Itoa(client.Process.Pid))
}

func TestRulesInTheClientsFlags(t *testing.T) {
	u := newClaudeUser(t, allowGoTest)
	u.startedWith("--allowedTools", "Bash(make *)", "--disallowedTools", "Bash(pytest:*)", "--setting-sources", "project")
	u.want(approved, "make")
	u.want(untouched, "pytest")
	u.want(untouched, "go test")
	u.write("~/.claude/remote-settings.json", `{"allowManagedPermissionRulesOnly":true}`)
	u.want(untouched, "make")
}
