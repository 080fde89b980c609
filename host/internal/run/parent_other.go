//go:build unix && !linux

package run

import "syscall"

func diesWithParent() *syscall.SysProcAttr { return nil }
