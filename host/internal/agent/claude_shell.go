package agent

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
)

// claudeShellFunctions are the programs that Claude Code's shell replaces with its own,
// or whose exit status 1 it takes for a success only under their own name.
var claudeShellFunctions = []string{"find", "grep", "egrep", "fgrep", "rg"}

// claudeShellDefines returns a function that reports whether Claude Code's shell has a function or alias of a name.
func claudeShellDefines() func(name string) bool {
	scripts, known := sync.OnceValue(claudeShellScripts), map[string]bool{}
	return func(name string) bool {
		if _, ok := known[name]; !ok {
			known[name] = slices.Contains(claudeShellFunctions, name) ||
				slices.ContainsFunc(scripts(), func(script []byte) bool { return defines(script, name) })
		}
		return known[name]
	}
}

// claudeShellScripts returns the newest snapshots that Claude Code has taken of the user's shell. A
// session's first command comes before its snapshot, so the shell's start-up files are read too.
func claudeShellScripts() (scripts [][]byte) {
	const maxSnapshots = 2
	folder := filepath.Join(claudeHome(), "shell-snapshots")
	entries, _ := os.ReadDir(folder) // snapshot-SHELL-TIME-ID.sh, so the oldest is first
	var paths []string
	for _, entry := range entries[max(0, len(entries)-maxSnapshots):] {
		paths = append(paths, filepath.Join(folder, entry.Name()))
	}
	startUp := []string{".bashrc", ".bash_aliases", ".bash_profile", ".profile"}
	if strings.HasSuffix(os.Getenv("SHELL"), "zsh") {
		startUp = []string{".zshrc", ".zshenv", ".zprofile"}
	}
	for _, name := range startUp {
		paths = append(paths, userFolder("", name))
	}
	for _, path := range paths {
		script, _ := settings.Read(path)
		scripts = append(scripts, script)
	}
	return scripts
}

// defines reports whether a shell script seems to define a function or alias of a name.
func defines(script []byte, name string) bool {
	for at := 0; name != ""; at += len(name) {
		found := bytes.Index(script[at:], []byte(name))
		if found < 0 {
			break
		}
		at += found
		const reach = 200 // of the search for the start of the line
		before, after := script[max(0, at-reach):at], script[at+len(name):]
		before = bytes.TrimSpace(before[bytes.LastIndexAny(before, "\n;&")+1:])
		switch strings.TrimRight(string(before), " -'") {
		case "alias":
			if bytes.HasPrefix(bytes.TrimPrefix(after, []byte("'")), []byte("=")) {
				return true
			}
		case "function":
			if len(after) > 0 && strings.IndexByte(" \t\n({", after[0]) >= 0 {
				return true
			}
		case "", "eval $":
			if bytes.HasPrefix(bytes.TrimLeft(after, " "), []byte("()")) {
				return true
			}
		}
	}
	return false
}
