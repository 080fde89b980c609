//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// A scene is a stand-in command, the line that runs it, and the signals that are sent meanwhile.
type scene struct {
	line    string // with @ before the command
	handled []delivery
	fatal   *delivery
	ending  string
}

type delivery struct {
	signal  syscall.Signal
	toGroup bool
}

func newScene(random *rand.Rand) scene {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	signals := []syscall.Signal{
		syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2, syscall.SIGALRM, syscall.SIGVTALRM, syscall.SIGPIPE,
		syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT,
	}
	random.Shuffle(len(signals), func(i, j int) { signals[i], signals[j] = signals[j], signals[i] })
	s := scene{ending: pick("exit 0", "exit 1", "exit 2", "exit 127", "exit 255", "echo fact: late >&2; exit 3")}
	if random.IntN(3) == 0 { // no signal is sent to these, since their shell would get it
		s.ending = pick(s.ending, "kill -KILL $$", "exec cat /dev/urandom")
		s.line = pick("echo input | @go test", "yes | @go test", "@go test <<<word 2>&1", "@go test </dev/null") +
			" | head -n 200; exit $((${PIPESTATUS[-2]} + PIPESTATUS[0]))"
		return s
	}
	s.line = "exec @go test" + pick("", " <<<word", " </dev/null", " 2>/dev/null")
	for range random.IntN(4) {
		handled := signals[random.IntN(3)]
		s.handled = append(s.handled, delivery{handled, random.IntN(2) == 0 || handled == syscall.SIGPIPE})
	}
	if random.IntN(2) == 0 {
		s.fatal = &delivery{append(signals[3:], syscall.SIGKILL)[random.IntN(len(signals)-2)], random.IntN(2) == 0}
	}
	if s.fatal != nil && s.fatal.signal == syscall.SIGPIPE {
		s.fatal.toGroup = true // wtk takes one for itself alone as its own
	}
	return s
}

// script is the stand-in. It starts no process, so that only it gets a signal for the group.
func (s scene) script() string {
	script := "ulimit -c 0; exec 4<>wake; read -r first; echo \"fact: read $first\"\n"
	for _, d := range s.handled {
		script += fmt.Sprintf("trap 'echo %d >>received' %[1]d\n", d.signal)
	}
	return script + `i=0; while [ $((i += 1)) -le 20 ]; do echo "=== RUN   Test$i"; echo "--- PASS: Test$i (0.00s)"; done
		echo 'fact: on stderr' >&2; echo 'fact: waiting'; echo $$ >pid
		until read -r _ <&4; do :; done; echo 'fact: woke'; ` + s.ending
}

// play returns the status, the signals received and the facts printed.
func (s scene) play(t *testing.T, u *wtktest.User, prefix string) string {
	takeFiles(t, u.Project)
	wake := filepath.Join(u.Project, "wake")
	wtktest.Check(t, syscall.Mkfifo(wake, 0o600))
	defer func() { _ = os.Remove(wake) }()
	alarm, err := os.OpenFile(wake, os.O_RDWR, 0)
	wtktest.Check(t, err)
	defer func() { _ = alarm.Close() }()

	run := startLine(t, u, strings.Replace(s.line, "@", prefix, 1))
	command := pidIn(t, filepath.Join(u.Project, "pid"))
	if len(s.handled) > 0 || s.fatal != nil {
		run.awaitText(t, "fact: waiting")
	}
	send := func(d delivery) {
		awaitSleep(t, run.Process.Pid)
		target := run.Process.Pid
		if d.toGroup {
			target = -target
		}
		wtktest.Check(t, syscall.Kill(target, d.signal))
	}
	for i, d := range s.handled {
		send(d)
		eventually(t, "the signal arrives", func() bool { return strings.Count(run.read("received"), "\n") > i })
	}
	if s.fatal != nil {
		send(*s.fatal)
	} else {
		_, _ = alarm.WriteString("\n")
	}
	eventually(t, "the command ends", func() bool { return gone(command) })
	_ = run.Wait()
	facts := regexp.MustCompile(`(?m)^fact: .*`).FindAllString(run.read("printed"), -1)
	slices.Sort(facts)
	return fmt.Sprintf("%v; received %q; %q", run.ProcessState, run.read("received"), slices.Compact(facts))
}

// awaitSleep waits until no thread of a process group runs. Before that, any of them may
// take two signals of a kind for one, and a shell may put off its trap.
func awaitSleep(t *testing.T, group int) {
	activity := regexp.MustCompile(`(?m)^(State|SigPnd|ShdPnd|\w+_ctxt_switches):.*`)
	awake := regexp.MustCompile(`State:\s+[RD]`)
	before := ""
	eventually(t, "the group sleeps", func() bool {
		processes, _ := filepath.Glob("/proc/[0-9]*")
		var now []string
		for _, process := range processes {
			pid, _ := strconv.Atoi(filepath.Base(process))
			if its, _ := syscall.Getpgid(pid); its != group {
				continue
			}
			threads, _ := filepath.Glob(process + "/task/*/status")
			for _, thread := range threads {
				status, _ := os.ReadFile(thread)
				now = append(now, activity.FindAllString(string(status), -1)...)
			}
		}
		last := before
		before = strings.Join(now, "\n")
		return before == last && !awake.MatchString(before)
	})
}

func TestRunUnderWtkIsAsUnderBash(t *testing.T) {
	resetInheritedSignals(t)
	for seed := range uint64(24) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			u := wtktest.NewUser(t)
			s := newScene(rand.New(rand.NewPCG(seed, 2)))
			u.Stub("go", s.script())
			if want, got := s.play(t, u, ""), s.play(t, u, "wtk "); got != want {
				t.Errorf("%+v, then %+v\ngot  %s\nwant %s", s, s.fatal, got, want)
			}
		})
	}
}
