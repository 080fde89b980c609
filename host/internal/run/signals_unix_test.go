//go:build unix

package run

import (
	"os/exec"
	"syscall"
	"testing"
)

func TestGroupSignalCountsThoughWtkHearsOfItLate(t *testing.T) {
	for _, toGroup := range []bool{true, false} {
		child := exec.Command("/bin/sh", "-c", "kill -USR1 $$")
		_ = child.Run()
		c := &command{process: child.Process, state: child.ProcessState}
		group := startWitness()
		group.saw(syscall.SIGUSR1) // its traps are now set
		if toGroup {
			_ = group.process.Process.Signal(syscall.SIGUSR1)
		}
		c.settle(group)
		if _, received := c.received.Load(syscall.SIGUSR1); received != toGroup {
			t.Errorf("sent to the group: %v, but received: %v", toGroup, received)
		}
	}
}
