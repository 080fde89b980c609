package run

import (
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// diesWithParent passes on the one signal that wtk cannot catch. It is tied
// to the starting thread, which lasts because no goroutine here locks one.
func diesWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// tieGroup has the kernel kill the process group that the command may make, as timeout does, if
// wtk dies before untie is called. Either end of a pipe signals its owner when the other is closed.
func tieGroup(command *os.Process) (untie func()) {
	var ends [2]int
	if unix.Pipe2(ends[:], unix.O_CLOEXEC) != nil {
		return func() {}
	}
	set := func(operation, value int) {
		for _, end := range ends {
			_, _ = unix.FcntlInt(uintptr(end), operation, value)
		}
	}
	set(unix.F_SETOWN, -command.Pid)
	set(unix.F_SETSIG, int(unix.SIGKILL))
	set(unix.F_SETFL, unix.O_ASYNC)
	return func() { set(unix.F_SETFL, 0) }
}

// restoreDefault gives s the system's default action, less any core dump. The Go runtime's own
// default for most signals is to do nothing, or to print its stacks.
func restoreDefault(s syscall.Signal) bool {
	const maskSize = 8
	var action [8]uint64 // all zero is SIG_DFL
	_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0)
	_, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION,
		uintptr(s), uintptr(unsafe.Pointer(&action)), 0, maskSize, 0, 0)
	return errno == 0
}
