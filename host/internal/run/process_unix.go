//go:build unix

package run

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// Plain becomes the command. It returns only if the command cannot start.
func Plain(argv []string) int {
	return cannotStart(argv[0], asShellWould(argv, func(path string, argv []string) error {
		return syscall.Exec(path, argv, os.Environ())
	}))
}

func start(argv []string, stdout, stderr *os.File) (child *os.Process, err error) {
	err = asShellWould(argv, func(path string, argv []string) (err error) {
		child, err = os.StartProcess(path, argv, &os.ProcAttr{Files: []*os.File{os.Stdin, stdout, stderr}, Sys: diesWithParent()})
		return err
	})
	return child, err
}

// asShellWould finds the program and launches it. An executable text file with
// no #! line is a shell script.
func asShellWould(argv []string, launch func(path string, argv []string) error) error {
	path, err := locate(argv[0])
	if err != nil {
		return err
	}
	if err = launch(path, argv); errors.Is(err, syscall.ENOEXEC) {
		return launch("/bin/sh", append([]string{"sh", path}, argv[1:]...))
	}
	return err
}

// locate finds a program as a shell does, through a relative PATH entry too.
func locate(name string) (string, error) {
	path, err := exec.LookPath(name)
	if errors.Is(err, exec.ErrDot) {
		err = nil
	}
	return path, err
}

func wait(child *os.Process) *os.ProcessState {
	state, _ := child.Wait()
	return state
}

func sameFile(a, b *os.File) bool {
	first, firstErr := a.Stat()
	second, secondErr := b.Stat()
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func catchSignals() <-chan os.Signal {
	signals := make(chan os.Signal, 8)
	for _, s := range []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2} {
		if !signal.Ignored(s) { // under nohup the command must ignore it too
			signal.Notify(signals, s)
		}
	}
	// A closed reader then makes a write fail, and does not end wtk before the command.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return signals
}

func pass(s os.Signal, child *os.Process) { _ = child.Signal(s) }

func exitStatus(state *os.ProcessState) int {
	if killer, ok := killedBy(state); ok {
		return 128 + int(killer)
	}
	return state.ExitCode()
}

func killedBy(state *os.ProcessState) (syscall.Signal, bool) {
	if state == nil {
		return 0, false
	}
	status, ok := state.Sys().(syscall.WaitStatus)
	return status.Signal(), ok && status.Signaled()
}

// conclude says what a shell would have said about the command's end, and gives wtk's status.
func (r *relay) conclude(name string, state *os.ProcessState, status int) int {
	killer, killed := killedBy(state)
	switch {
	case killed && r.signal.Load() == killer && (killer == syscall.SIGINT || killer == syscall.SIGTERM || killer == syscall.SIGHUP):
		// A shell stops a loop only if its child died of the signal.
		signal.Reset(killer)
		_ = syscall.Kill(os.Getpid(), killer)
		time.Sleep(time.Second)
	case killed && killer != syscall.SIGPIPE && killer != syscall.SIGINT:
		fmt.Fprintf(os.Stderr, "[wtk: %s was ended by signal %d (%v)]\n", name, killer, killer)
	case status == 0 && errors.Is(r.writeErr, syscall.EPIPE):
		return 128 + int(syscall.SIGPIPE)
	case status == 0 && r.writeErr != nil:
		fmt.Fprintf(os.Stderr, "wtk: %v\n", r.writeErr)
		return 1
	}
	return status
}

// readReady takes what is in a pipe without waiting, and says whether the pipe has ended.
func readReady(pipe *os.File) (data []byte, ended bool) {
	const maxPipeSize = 1 << 20
	data = make([]byte, maxPipeSize)
	size := 0
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) {
			for size < len(data) {
				n, err := syscall.Read(int(fd), data[size:])
				if ended = n == 0 && err == nil; n <= 0 {
					return
				}
				size += n
			}
		})
	}
	return data[:size], ended
}
