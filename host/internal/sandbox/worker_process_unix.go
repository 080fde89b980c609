//go:build unix

package sandbox

import (
	"errors"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// closeInheritedFiles lets go of any descriptor that the agent's shell left
// open, so that nobody waits on the worker for the end of a pipe. The Go
// runtime's own are all close-on-exec.
func closeInheritedFiles() {
	entries, _ := os.ReadDir("/dev/fd")
	for _, entry := range entries {
		fd, _ := strconv.Atoi(entry.Name())
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); fd > 2 && err == nil && flags&unix.FD_CLOEXEC == 0 {
			_ = unix.Close(fd)
		}
	}
}

// forbidden tells a sandbox's refusal from a folder that cannot be entered.
func forbidden(err error) bool { return errors.Is(err, unix.EPERM) }
