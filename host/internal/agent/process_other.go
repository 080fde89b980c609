//go:build !linux && !darwin

package agent

// process returns nothing: another process's arguments are not read on this system.
func process(int) (args []string, parent int) { return nil, 0 }
