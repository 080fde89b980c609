package run

import "syscall"

// diesWithParent passes on the one signal that wtk cannot catch.
func diesWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
