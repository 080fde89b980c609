package run

import "syscall"

// diesWithParent passes on the one signal that wtk cannot catch. It is tied
// to the starting thread, which lasts because no goroutine here locks one.
func diesWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
