//go:build unix

package run

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// witnessLimit is how long a witness may take to answer before it is given up.
const witnessLimit = time.Second

// A witness is an idle process in wtk's process group. No system tells whether a signal
// was sent to a process or to its group, but only one for the group reaches the witness too.
type witness struct {
	process *exec.Cmd
	ask     io.WriteCloser
	answers *bufio.Scanner
	seen    map[syscall.Signal]bool
}

// witnessScript prints the number of each signal that it gets, and an empty line for each that it reads.
const witnessScript = `for s do trap "echo $s; woken=1" "$s"; done
while woken=; if read -r _; then echo; else [ "$woken" ]; fi; do :; done`

// startWitness returns nil if there is no shell to be one. A nil witness has seen nothing.
func startWitness() *witness {
	process := exec.Command("/bin/sh", "-c", witnessScript, "wtk-witness")
	for _, s := range forwarded {
		process.Args = append(process.Args, fmt.Sprint(int(s)))
	}
	process.Env, process.Dir = []string{}, "/"
	ask, askErr := process.StdinPipe()
	answers, answersErr := process.StdoutPipe()
	if askErr != nil || answersErr != nil || process.Start() != nil {
		return nil
	}
	return &witness{process, ask, bufio.NewScanner(answers), map[syscall.Signal]bool{}}
}

// saw reports whether the witness has got s since it was last asked about s.
func (w *witness) saw(s syscall.Signal) bool {
	if w == nil || w.process.ProcessState != nil {
		return false
	}
	deadline := time.AfterFunc(witnessLimit, func() { _ = w.process.Process.Kill() })
	defer deadline.Stop()
	_, _ = io.WriteString(w.ask, "\n")
	for w.answers.Scan() {
		number, err := strconv.Atoi(strings.TrimSpace(w.answers.Text()))
		if err != nil {
			defer delete(w.seen, s)
			return w.seen[s]
		}
		w.seen[syscall.Signal(number)] = true
	}
	_ = w.process.Wait()
	killer, _ := killedBy(w.process.ProcessState) // it came before the traps were set
	return killer == s
}

func (w *witness) stop() {
	if w != nil {
		_ = w.process.Process.Kill()
		_ = w.process.Wait()
	}
}
