//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// passes defines a shell function that prints 30 passing Go tests whose names start with its argument.
const passes = `passes() { for i in $(seq 30); do printf '=== RUN   Test%s\n--- PASS: Test%s (0.00s)\n' $1$i $1$i; done; }
await() { until [ -e "$1" ] || [ ! -d "$PWD" ]; do sleep 0.02; done; }
`

// A background is a shell line that runs in a process group of its own and prints to a file.
type background struct {
	*exec.Cmd
	u *wtktest.User
}

func startLine(t *testing.T, u *wtktest.User, line string) background {
	output, err := os.Create(filepath.Join(u.Project, "printed"))
	wtktest.Check(t, err)
	command := u.Command("bash", "-c", line)
	command.Stdout, command.Stderr, command.SysProcAttr = output, output, &syscall.SysProcAttr{Setpgid: true}
	wtktest.Check(t, command.Start())
	wtktest.Check(t, output.Close())
	t.Cleanup(func() {
		if command.ProcessState == nil {
			_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
			_ = command.Wait()
		}
	})
	return background{command, u}
}

func (b background) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(b.u.Project, name))
	return string(text)
}

func (b background) awaitText(t *testing.T, text string) {
	t.Helper()
	eventually(t, text+" is printed", func() bool { return strings.Contains(b.read("printed"), text) })
}

func TestRunThatPausesHasTwoMarkersAndOneEntry(t *testing.T) {
	t.Parallel()
	for _, killed := range []bool{false, true} {
		t.Run(fmt.Sprint("killed ", killed), func(t *testing.T) {
			t.Parallel()
			u := wtktest.NewUser(t)
			u.Stub("go", passes+`for round in A B C; do
				passes $round; echo "--- FAIL: TestBroken$round (0.00s)"; await $round
			done; echo FAIL; exit 1`)
			run := startLine(t, u, "wtk go test -v")
			for _, round := range []string{"A", "B", "C"} {
				if run.awaitText(t, "TestBroken"+round); killed && round == "C" {
					wtktest.Check(t, run.Process.Kill())
				}
				u.Write(round, "")
			}
			_ = run.Wait()

			got := wtktest.Result{Output: run.read("printed")}.Want(t, 0, "hidden so far")
			markers, lines := 1, strings.Count(got.Output, "\n")
			if !killed {
				markers = 2
				got.Want(t, 0, "hidden in all")
			}
			if strings.Count(got.Output, "recall "+got.RecallID()) != markers || lines > 15 {
				t.Errorf("got:\n%s", got.Output)
			}
			hidden := u.Wtk("recall", got.RecallID()).Want(t, 0, "PASS: TestA1 ", "PASS: TestB15 ", "PASS: TestC29 ")
			if !killed {
				got.Want(t, 0, fmt.Sprint(2*strings.Count(hidden.Output, "--- PASS"), " lines hidden in all"))
			}
		})
	}
}

func TestHungTestIsNamedBeforeAnyKill(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	u.Stub("go", passes+`passes A; echo '=== RUN   TestHang'; echo '    a_test.go:9: waiting'; printf 'no newline'; await end`)
	run := startLine(t, u, "wtk go test -v")
	for _, fact := range []string{"TestHang", "a_test.go:9: waiting", "no newline"} {
		run.awaitText(t, fact)
	}
}

func TestIgnoredSignalsStayIgnored(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	u.Stub("go", "exec grep SigIgn /proc/self/status")
	for _, signals := range []string{"TERM PIPE", "HUP INT QUIT USR1 ALRM XFSZ TSTP"} {
		want := u.Bash("trap '' " + signals + "; go test").Output
		for _, prefix := range []string{"wtk", "wtk bypass"} {
			u.Bash("trap '' "+signals+"; "+prefix+" go test").Is(t, 0, want)
		}
	}
}

func TestCommandUnderTimeoutEndsWithTheGroup(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		u := wtktest.NewUser(t)
		u.Stub("go", "echo $$ >pid; echo started; exec sleep 600")
		run := startLine(t, u, "wtk timeout 600 go test")
		run.awaitText(t, "started")
		command := pidIn(t, filepath.Join(u.Project, "pid"))
		wtktest.Check(t, syscall.Kill(-run.Process.Pid, signal))
		eventually(t, "the command ends", func() bool { return gone(command) })
	}
}

func TestStoppedWorkerHoldsNoFinishedCommand(t *testing.T) {
	t.Parallel()
	for name, limitMS := range map[string]int{"until the limit": 300, "until a signal": 60_000} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := wtktest.NewUser(t).Resident()
			u.Stub("go", passes+"echo $$ >pid; [ $1 = vet ] || await stopped; passes A; exit 1")
			u.Wtk("go", "vet")
			found := regexp.MustCompile(`pid (\d+)`).FindStringSubmatch(u.Wtk("worker", "status").Want(t, 0, "pid ").Output)
			worker, _ := strconv.Atoi(found[1])
			wtktest.Check(t, os.Remove(filepath.Join(u.Project, "pid")))
			u.Setenv("WTK_AWAIT_COMPILER", "")
			configure(u, fmt.Sprint("[sandbox]\ntimeout_ms = ", limitMS))

			run := startLine(t, u, "wtk go test -v")
			command := pidIn(t, filepath.Join(u.Project, "pid"))
			wtktest.Check(t, syscall.Kill(worker, syscall.SIGSTOP))
			defer func() { _ = syscall.Kill(worker, syscall.SIGCONT) }()
			u.Write("stopped", "")
			if name == "until a signal" {
				eventually(t, "the command ends", func() bool { return gone(command) })
				_ = run.Process.Signal(syscall.SIGTERM)
			}
			run.awaitText(t, "--- PASS: TestA30")
			if _ = run.Wait(); run.ProcessState.ExitCode() != 1 {
				t.Errorf("wtk ended with %v", run.ProcessState)
			}
		})
	}
}

func TestWtksOwnBrokenPipeDoesNotReachTheCommand(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	u.Stub("go", passes+"kill -PIPE $PPID; echo sent; await seen; passes A; echo PASS")
	run := startLine(t, u, "wtk go test -v")
	run.awaitText(t, "sent")
	u.Write("seen", "")
	wtktest.Check(t, run.Wait())
	wtktest.Result{Output: run.read("printed")}.Want(t, 0, "lines hidden")
}

func TestSignalEndsARunThatNobodyReads(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	u.Stub("go", "head -c 500000 /dev/zero; echo $$ >pid; exec sleep 600")
	command := u.Command("wtk", "go", "test")
	_, err := command.StdoutPipe()
	wtktest.Check(t, err)
	wtktest.Check(t, command.Start())
	pidIn(t, filepath.Join(u.Project, "pid"))
	wtktest.Check(t, command.Process.Signal(syscall.SIGTERM))
	if _ = command.Wait(); command.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGTERM {
		t.Errorf("wtk ended with %v", command.ProcessState)
	}
}
