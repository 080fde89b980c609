//go:build e2e && !linux

package rig

import (
	"fmt"
	"os"
	"testing"
)

// Main refuses to run the tests, since clients are isolated with Linux namespaces.
func Main(*testing.M) {
	fmt.Fprintln(os.Stderr, "rig: the agents' clients are only run on Linux")
	os.Exit(1)
}
