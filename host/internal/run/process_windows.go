package run

import (
	"io/fs"
	"os"
	"os/signal"
)

// Plain runs the command on this process's own descriptors and gives its status.
func Plain(argv []string) int {
	catchSignals()
	child, err := start(argv, os.Stdout, os.Stderr)
	if err != nil {
		return cannotStart(argv[0], err)
	}
	state, _ := child.Wait()
	return exitStatus(state)
}

func start(argv []string, stdout, stderr *os.File) (*os.Process, error) {
	path, err := locate(argv[0])
	if err != nil {
		return nil, err
	}
	return os.StartProcess(path, argv, &os.ProcAttr{Files: []*os.File{os.Stdin, stdout, stderr}})
}

func sameFile(a, b fs.FileInfo) bool { return os.SameFile(a, b) }

func catchSignals() <-chan os.Signal {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, os.Interrupt)
	return signals
}

// pass has nothing to do: the console sends Ctrl-C to the command as well.
func pass(os.Signal, *os.Process) {}

func exitStatus(state *os.ProcessState) int { return state.ExitCode() }

func (r *relay) conclude(_ string, _ *os.ProcessState, status int) int { return status }

// readReady is never reached, since pipes here have no deadline.
func readReady(*os.File) (data []byte, ended bool) { return nil, true }
