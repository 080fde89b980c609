package config

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/go-version"

	"github.com/wtk-project/wtk/internal/atomicfile"
)

// A binary from npm lies in a folder that can go with an upgrade, a Node version or npx's cache.
// Hooks therefore run a copy of it, the hook copy, which is in DataDir beside a file with its version.

const (
	npmScope       = "@wtk-project"
	hookCopyFolder = "bin"
	versionSuffix  = ".version"
)

func isFromNpm(executable string) bool {
	return strings.Contains(filepath.ToSlash(executable), "/node_modules/"+npmScope+"/")
}

func hookCopyOf(executable string) string {
	return JoinDir(DataDir(), hookCopyFolder, filepath.Base(executable))
}

// HookCopy returns the path of the hook copy, or "" unless this binary is from npm and has one.
func HookCopy() string {
	executable, _ := os.Executable()
	if !isFromNpm(executable) {
		return ""
	}
	path := hookCopyOf(executable)
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

// isHookCopyPair reports whether one of two files is the hook copy of the other, which has its size and time.
func isHookCopyPair(executable, other string, ours, theirs os.FileInfo) bool {
	hookCopy := hookCopyOf(executable)
	return ours.Size() == theirs.Size() && ours.ModTime().Unix() == theirs.ModTime().Unix() &&
		(executable == hookCopy || filepath.Clean(other) == hookCopy)
}

// WriteHookCopy makes the hook copy equal to this binary, if that is from npm. A hard link would be
// cheaper, but would let whatever can write to a project's node_modules change the hooks.
func WriteHookCopy(ownVersion string) error {
	executable, _ := os.Executable()
	path := hookCopyOf(executable)
	if !isFromNpm(executable) || path == "" || ProgramOnPath(path) {
		return nil
	}
	if err := copyProgram(executable, path); err != nil {
		return fmt.Errorf("%s, which hooks run, cannot be written: %w; if it is in use, run `%s worker stop`",
			path, err, ProgramName())
	}
	return atomicfile.Write(path+versionSuffix, []byte(ownVersion), 0o600)
}

func copyProgram(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	program, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := MakeDir(filepath.Dir(to)); err != nil {
		return err
	}
	if err := atomicfile.Write(to, program, 0o700); err != nil {
		return err
	}
	return os.Chtimes(to, time.Time{}, info.ModTime())
}

// UpgradeHookCopy replaces an existing hook copy by this binary, if that has a higher version, or
// the same and was installed later. So two installs never take turns.
func UpgradeHookCopy(ownVersion string) error {
	path := HookCopy()
	if path == "" {
		return nil
	}
	recorded, _ := os.ReadFile(path + versionSuffix)
	if copied, err := version.NewVersion(string(recorded)); err == nil {
		order := version.Must(version.NewVersion(ownVersion)).Compare(copied)
		if order < 0 || order == 0 && !wasInstalledAfter(path) {
			return nil
		}
	}
	return WriteHookCopy(ownVersion)
}

func wasInstalledAfter(path string) bool {
	executable, _ := os.Executable()
	ours, ourErr := os.Stat(executable)
	theirs, theirErr := os.Stat(path)
	return ourErr == nil && theirErr == nil && ours.ModTime().After(theirs.ModTime())
}

// LauncherOnPath reports whether name on PATH is the launcher of wtk's npm package, or a shim for it.
func LauncherOnPath(name string) bool {
	found, err := exec.LookPath(name)
	if err != nil {
		return false
	}
	file, err := os.Open(found)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 4096))
	return bytes.Contains(start, []byte(npmScope))
}
