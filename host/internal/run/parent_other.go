//go:build unix && !linux

package run

import (
	"os"
	"os/signal"
	"syscall"
)

func diesWithParent() *syscall.SysProcAttr { return nil }

func tieGroup(*os.Process) (untie func()) { return func() {} }

// restoreDefault reports whether s will now end this process silently.
func restoreDefault(s syscall.Signal) bool {
	signal.Reset(s)
	return s == syscall.SIGINT || s == syscall.SIGTERM || s == syscall.SIGHUP
}
