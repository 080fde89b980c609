// Package run runs a command exactly as typed, and relays its output through a
// condenser. Its status and signals pass through.
package run

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/host/internal/condense"
)

// A Condenser is what a command's output goes through. *condense.Job is one.
type Condenser interface {
	Applies() bool
	Warm()
	Condense(condense.Part) []byte
	Pass(size int)
	Finish(failed bool)
}

// Condensed runs argv with this process's stdin, environment and directory,
// prints its output as job gives it, and returns its exit status.
func Condensed(argv []string, job Condenser) int {
	if !job.Applies() {
		return Plain(argv)
	}
	streams, err := openStreams()
	if err != nil {
		return Plain(argv)
	}
	signals := catchSignals()
	child, err := start(argv, streams[0].inlet, streams[len(streams)-1].inlet)
	for _, s := range streams {
		_ = s.inlet.Close()
	}
	if err != nil {
		return cannotStart(argv[0], err)
	}

	r := newRelay(job, streams)
	go r.forward(signals, child)
	exited := make(chan int, 1)
	var state *os.ProcessState
	go func() {
		state = wait(child)
		exited <- exitStatus(state)
	}()
	status := r.run(exited)
	job.Finish(status != 0)
	return r.conclude(argv[0], state, status)
}

// File prints an open file as job gives it, and returns an exit status.
func File(source *os.File, job Condenser) int {
	if !job.Applies() {
		if _, err := io.Copy(os.Stdout, source); err != nil {
			return 1
		}
		return 0
	}
	r := newRelay(job, []*stream{{name: abi.Merged, source: source, sink: os.Stdout}})
	r.run(nil)
	job.Finish(false)
	if r.writeErr != nil {
		return 1
	}
	return 0
}

// openStreams makes one pipe if stdout and stderr are one file, which keeps
// their order, and otherwise one for each.
func openStreams() ([]*stream, error) {
	streams := []*stream{{name: abi.Stdout, sink: os.Stdout}, {name: abi.Stderr, sink: os.Stderr}}
	if sameFile(os.Stdout, os.Stderr) {
		streams = []*stream{{name: abi.Merged, sink: os.Stdout}}
	}
	for _, s := range streams {
		var err error
		if s.source, s.inlet, err = os.Pipe(); err != nil {
			return nil, err
		}
	}
	return streams, nil
}

// NotFound is the status for a program that does not exist, as in a shell.
const NotFound = 127

// cannotStart says why, and gives the status that a shell would.
func cannotStart(name string, err error) int {
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintf(os.Stderr, "%s: command not found\n", name)
		return NotFound
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
	return 126
}
