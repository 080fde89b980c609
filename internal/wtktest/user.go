package wtktest

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A User has a HOME, a project folder and a PATH that starts with Bin, where wtk is.
type User struct {
	T                        testing.TB
	Home, Project, Bin, Temp string
	Env                      []string
}

// NewUser makes a user whose commands use a one-shot worker. See Resident.
func NewUser(t testing.TB) *User {
	t.Helper()
	root, err := os.MkdirTemp("", "wtk") // t.TempDir is too long for a socket
	Check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	return newUser(t, root, filepath.Join(root, "project"))
}

func newUser(t testing.TB, root, project string) *User {
	u := &User{T: t, Home: filepath.Join(root, "home"), Project: project, Bin: filepath.Join(root, "bin"), Temp: filepath.Join(root, "tmp")}
	for _, dir := range []string{u.Home, u.Project, u.Bin, u.Temp} {
		Check(t, os.MkdirAll(dir, 0o755))
	}
	Check(t, os.Symlink(Binary(t), filepath.Join(u.Bin, "wtk")))
	u.Env = []string{
		"HOME=" + u.Home, "TMPDIR=" + u.Temp, "PATH=" + u.Bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"XDG_CACHE_HOME=" + sharedCache(), "WTK_WORKER=off", "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Dev", "GIT_AUTHOR_EMAIL=dev@example.com", "GIT_COMMITTER_NAME=Dev", "GIT_COMMITTER_EMAIL=dev@example.com",
	}
	u.Setenv("WTK_AWAIT_COMPILER", "1")
	u.Setenv("GORACE", os.Getenv("GORACE"))
	return u
}

// Setenv sets a variable for later commands. An empty value removes it.
func (u *User) Setenv(name, value string) {
	u.Env = slices.DeleteFunc(slices.Clone(u.Env), func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
	if value != "" {
		u.Env = append(u.Env, name+"="+value)
	}
}

// Resident lets the user's commands start a resident worker, and stops it when the test ends.
func (u *User) Resident() *User {
	u.Setenv("WTK_WORKER", "")
	u.T.Cleanup(func() { _ = u.Command("wtk", "worker", "stop").Run() })
	return u
}

// Write makes a file and its folders. A relative path is in the project.
func (u *User) Write(path, content string) string {
	u.T.Helper()
	if !filepath.IsAbs(path) {
		path = filepath.Join(u.Project, path)
	}
	Check(u.T, os.MkdirAll(filepath.Dir(path), 0o755))
	Check(u.T, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// Stub puts a shell script on the user's PATH.
func (u *User) Stub(name, script string) {
	u.T.Helper()
	// Written by a child, so that no parallel test's fork holds it open while it is run.
	install := exec.Command("sh", "-c", `cat >"$0" && chmod +x "$0"`, filepath.Join(u.Bin, name))
	install.Stdin = strings.NewReader("#!/bin/sh\n" + script + "\n")
	Check(u.T, install.Run())
}

// Replay puts a program on the user's PATH that prints output and exits with status.
func (u *User) Replay(name, output string, status int) {
	u.T.Helper()
	recording := u.Write(filepath.Join(u.Bin, name+".output"), output)
	u.Stub(name, fmt.Sprintf("/bin/cat '%s'\nexit %d", recording, status))
}

// Command prepares a program to run in the project. "wtk" is the one under test.
func (u *User) Command(name string, args ...string) *exec.Cmd {
	if name == "wtk" {
		name = filepath.Join(u.Bin, name)
	}
	command := exec.Command(name, args...)
	command.Dir, command.Env = u.Project, u.Env
	return command
}

// A Result is what an agent would see of a command.
type Result struct {
	Output string // stdout and stderr, through one descriptor
	Status int
}

// Run runs a prepared command to its end.
func (u *User) Run(command *exec.Cmd) Result {
	u.T.Helper()
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	if err := command.Run(); !errors.As(err, new(*exec.ExitError)) {
		Check(u.T, err)
	}
	return Result{output.String(), command.ProcessState.ExitCode()}
}

// Wtk runs wtk with these arguments.
func (u *User) Wtk(args ...string) Result {
	u.T.Helper()
	return u.Run(u.Command("wtk", args...))
}

// Bash runs a line as typed.
func (u *User) Bash(line string) Result {
	u.T.Helper()
	return u.Run(u.Command("bash", "-c", line))
}

// Hooked runs a line as `wtk rewrite` gives it.
func (u *User) Hooked(line string) Result {
	u.T.Helper()
	if rewritten := u.Wtk("rewrite", line); rewritten.Status == 0 || rewritten.Status == 3 {
		line = strings.TrimSuffix(rewritten.Output, "\n")
	}
	return u.Bash(line)
}

// RecallID gives the id in the output's marker, or "".
func (r Result) RecallID() string {
	if match := regexp.MustCompile(`(?m)^\[wtk: .*recall ([0-9a-f]+)( .*)?\]$`).FindStringSubmatch(r.Output); match != nil {
		return match[1]
	}
	return ""
}

// Want fails the test unless the result has this status and holds each of the texts.
func (r Result) Want(t testing.TB, status int, texts ...string) Result {
	t.Helper()
	if r.Status != status {
		t.Errorf("status %d, want %d; output:\n%.3000s", r.Status, status, r.Output)
	}
	for _, text := range texts {
		if !strings.Contains(r.Output, text) {
			t.Errorf("output lacks %q:\n%.3000s", text, r.Output)
		}
	}
	return r
}

// Is fails the test unless the result has exactly this status and output.
func (r Result) Is(t testing.TB, status int, output string) {
	t.Helper()
	if r.Status != status || r.Output != output {
		t.Errorf("got status %d and output:\n%.3000q\nwant status %d and:\n%.3000q", r.Status, r.Output, status, output)
	}
}
