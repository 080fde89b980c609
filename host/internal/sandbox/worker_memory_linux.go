//go:build !race

package sandbox

import "golang.org/x/sys/unix"

// limitMemory bounds what a module can take outside its linear memory, by
// growing a table or by being costly to compile. Past it the worker dies.
func limitMemory() {
	const limit = 4 << 30
	_ = unix.Setrlimit(unix.RLIMIT_DATA, &unix.Rlimit{Cur: limit, Max: limit})
}
