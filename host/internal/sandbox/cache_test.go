package sandbox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/tetratelabs/wazero"
)

// idleCommand's _start returns at once, where that of its skeleton would trap.
const idleCommand = "\x00asm\x01\x00\x00\x00" + "\x01\x04\x01\x60\x00\x00" + "\x03\x02\x01\x00" +
	"\x07\x0a\x01\x06_start\x00\x00" + "\x0a\x04\x01\x02\x00\x0b"

func wantIdleCommand(t *testing.T, c *code) {
	t.Helper()
	if c == nil {
		t.Fatal("no code")
	}
	defer c.close()
	if _, err := c.runtime.InstantiateModule(context.Background(), c.module, wazero.NewModuleConfig()); err != nil {
		t.Fatal(err)
	}
}

func filledEntry(t *testing.T) (dir, codeFile string) {
	dir = filepath.Join(t.TempDir(), "digest")
	wantIdleCommand(t, fill([]byte(idleCommand), dir))
	files, _ := filepath.Glob(filepath.Join(dir, machineCode))
	if len(files) == 0 {
		t.Skip("wazero has no compiler for this machine")
	}
	return dir, files[0]
}

func TestAnEntryRunsTheModuleAndNotItsSkeleton(t *testing.T) {
	dir, _ := filledEntry(t)
	wantIdleCommand(t, restore(dir))
}

func TestAnUnfitEntryIsFilledAgain(t *testing.T) {
	damage := func(path string) error {
		data, err := os.ReadFile(path)
		data[len(data)-1]++
		return errors.Join(err, os.WriteFile(path, data, 0o600))
	}
	for name, spoil := range map[string]func(dir, codeFile string) error{
		"for another processor": func(_, codeFile string) error { return os.Rename(codeFile, codeFile+"0") },
		"damaged code":          func(_, codeFile string) error { return damage(codeFile) },
		"damaged skeleton":      func(dir, _ string) error { return damage(filepath.Join(dir, skeletonFile)) },
		"no skeleton":           func(dir, _ string) error { return os.Remove(filepath.Join(dir, skeletonFile)) },
	} {
		t.Run(name, func(t *testing.T) {
			dir, codeFile := filledEntry(t)
			if err := spoil(dir, codeFile); err != nil {
				t.Fatal(err)
			}
			if restore(dir) != nil {
				t.Fatal("it was used")
			}
			wantIdleCommand(t, fill([]byte(idleCommand), dir))
			wantIdleCommand(t, restore(dir))
		})
	}
}
