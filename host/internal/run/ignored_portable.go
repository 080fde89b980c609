//go:build unix && !runtimesignals

package run

import (
	"os/signal"
	"syscall"
)

// ignoredAtStart knows only of SIGHUP and SIGINT, which the Go runtime leaves ignored.
func ignoredAtStart(s syscall.Signal) bool { return signal.Ignored(s) }
