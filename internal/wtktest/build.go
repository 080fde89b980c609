// Package wtktest runs the built wtk binary as a user would, in a scratch HOME
// with an otherwise empty environment.
package wtktest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Root is the top of the repository.
var Root = sync.OnceValue(func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "Makefile")); err == nil {
			break
		}
	}
	return dir
})

var build = sync.OnceValues(func() (string, error) {
	if built := os.Getenv("WTK_TEST_BINARY"); built != "" {
		return built, nil
	}
	if output, err := exec.Command("make", "-C", Root(), "build").CombinedOutput(); err != nil {
		return "", fmt.Errorf("make build: %w\n%s", err, output)
	}
	return filepath.Join(Root(), "bin", "wtk"), nil
})

// Binary gives the wtk under test: $WTK_TEST_BINARY, or else a fresh `make build`.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	Check(t, err)
	return path
}

// sharedCache spares each test from compiling the bundled modules again.
func sharedCache() string { return filepath.Join(Root(), "bin", "test-cache") }

// Check ends the test if err is not nil.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// GoEnv returns a setting of the test's own go command, such as GOCACHE.
func GoEnv(t testing.TB, name string) string {
	t.Helper()
	value, err := exec.Command("go", "env", name).Output()
	Check(t, err)
	return strings.TrimSpace(string(value))
}
