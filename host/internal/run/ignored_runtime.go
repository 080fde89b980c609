//go:build unix && runtimesignals

package run

import (
	"syscall"
	_ "unsafe" // for go:linkname
)

// inheritedHandlers is where the Go runtime noted each signal's action before it set its own.
// There is no other way to learn them, and linking it takes -ldflags=-checklinkname=0.
//
//go:linkname inheritedHandlers runtime.fwdSig
var inheritedHandlers [32]uintptr

func ignoredAtStart(s syscall.Signal) bool {
	const sigIgn = 1
	return inheritedHandlers[s] == sigIgn
}
