//go:build e2e

// Package install tries each way to install wtk, outside the checkout and with an
// empty HOME. `make dist-check` builds the release files that it needs.
package install

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

const hookEvent = `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"go test -v"}}`

// newUser has Go with warm caches and no network, a project with a failing test, and no wtk.
func newUser(t *testing.T) *wtktest.User {
	u := wtktest.NewUser(t)
	wtktest.Check(t, os.Remove(filepath.Join(u.Bin, "wtk")))
	wtktest.Check(t, os.CopyFS(u.Project, os.DirFS(filepath.Join(wtktest.Root(), "cmd", "wtk", "testdata", "demo"))))
	u.Write("go.mod", "module demo\n\ngo 1.26\n")
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		u.Setenv(name, wtktest.GoEnv(t, name))
	}
	u.Setenv("GOPROXY", "off")
	u.Setenv("CGO_ENABLED", "0")
	setPath(t, u)
	return u
}

// setPath gives the user these folders, Go's and the system's.
func setPath(t *testing.T, u *wtktest.User, folders ...string) {
	folders = append(folders, filepath.Join(wtktest.GoEnv(t, "GOROOT"), "bin"), "/usr/bin", "/bin", "/usr/sbin", "/sbin")
	u.Setenv("PATH", strings.Join(folders, ":"))
}

// snapshot gives a git repository that holds the working tree, committed or not.
func snapshot(t *testing.T, u *wtktest.User) string {
	t.Helper()
	dir := t.TempDir()
	must(t, u, `git -C "$1" ls-files -z --cached --others --exclude-standard | tar -C "$1" --ignore-failed-read --null -T - -cf - | tar -C "$2" -xf - &&
		cd "$2" && git init -q && git add -A && git commit -qm snapshot`, wtktest.Root(), dir)
	return dir
}

// must runs a script with arguments, and ends the test if that fails.
func must(t *testing.T, u *wtktest.User, script string, args ...string) wtktest.Result {
	t.Helper()
	result := u.Run(u.Command("bash", append([]string{"-o", "pipefail", "-c", script, "bash"}, args...)...))
	if result.Status != 0 {
		t.Fatalf("%s: status %d:\n%s", script, result.Status, result.Output)
	}
	return result
}

// mainJob sets Claude Code up, and takes a failing test run through the hook that this registers.
func mainJob(t *testing.T, u *wtktest.User, program string) {
	t.Helper()
	must(t, u, program+" init -g --agent claude")
	throughHook(t, u, program)
}

// throughHook takes a failing test run through Claude Code's registered hook, which must put program before it.
func throughHook(t *testing.T, u *wtktest.User, program string) {
	t.Helper()
	var settings struct {
		Hooks struct {
			PreToolUse []struct{ Hooks []struct{ Command string } }
		}
	}
	wtktest.Check(t, json.Unmarshal([]byte(must(t, u, "cat ~/.claude/settings.json").Output), &settings))
	var reply struct {
		HookSpecificOutput struct{ UpdatedInput struct{ Command string } }
	}
	answer := must(t, u, `echo "$1" | sh -c "$2"`, hookEvent, settings.Hooks.PreToolUse[0].Hooks[0].Command)
	wtktest.Check(t, json.Unmarshal([]byte(answer.Output), &reply))
	line := reply.HookSpecificOutput.UpdatedInput.Command
	if line != program+" go test -v" {
		t.Fatalf("the hook answers %s", answer.Output)
	}
	condensed := u.Bash(line).Want(t, 1, "--- FAIL", "_test.go:", " recall ")
	if strings.Contains(condensed.Output, "--- PASS") {
		t.Errorf("passing tests are shown:\n%s", condensed.Output)
	}
	must(t, u, program+" recall "+condensed.RecallID()).Want(t, 0, "--- PASS")
}
