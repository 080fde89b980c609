package run

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

func TestBatchArgumentsStayText(t *testing.T) {
	for arg, want := range map[string]string{
		"run":       `run`,
		"":          `""`,
		"a&b|c>d^e": `"a&b|c>d^e"`,
		"--k=v,w":   `"--k=v,w"`,
		`a&\"b c"`:  `"a&\\\"b c\""`,
		`C:\a b\`:   `"C:\a b\\"`,
	} {
		got, err := batchLine(`C:\my tools\a.cmd`, []string{arg})
		if want := `cmd.exe /e:on /v:off /d /s /c ""C:\my tools\a.cmd" ` + want + `"`; err != nil || got != want {
			t.Errorf("%q: got %s (%v), want %s", arg, got, err, want)
		}
	}
	for arg, cause := range map[string]string{
		"%PATH%": "variable", "50%": "variable", `"&echo "`: "quotes", `a"b`: "quotes",
		"a\nb": "line break", "a\rb": "line break", strings.Repeat("a", maxBatchLine): "at most 8191",
	} {
		if _, err := batchLine("a.cmd", []string{arg}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.9q: got %v, want a refusal for %q", arg, err, cause)
		}
	}
}

func TestMSYSArgumentsAreNotExpanded(t *testing.T) {
	for arg, want := range map[string]string{
		"-rn":      `-rn`,
		"":         `""`,
		"*.{c,h}":  `"*.{c,h}"`,
		"@file":    `"@file"`,
		"~":        `"~"`,
		`it's "a"`: `"it's \"a\""`,
		`a\|b\\`:   `"a\\|b\\\\"`,
		`\[x\]`:    `''"\\[x\\]"`,
		`C:\a b\`:  `''"C:\\a b\\"`,
	} {
		if got, want := msysLine("grep", []string{arg}), `"grep" `+want; got != want {
			t.Errorf("%q: got %s, want %s", arg, got, want)
		}
	}
}

func TestPlanFindsWhatTheShellWould(t *testing.T) {
	tools, node, project := t.TempDir(), t.TempDir(), t.TempDir()
	for path, content := range map[string]string{
		filepath.Join(tools, "sh"): "MZ", filepath.Join(tools, "msys-2.0.dll"): "MZ",
		filepath.Join(node, "npm"): "#!/bin/sh\n", filepath.Join(node, "node"): "MZ", filepath.Join(project, "git"): "MZ",
	} {
		wtktest.Check(t, os.WriteFile(path, []byte(content), 0o755))
	}
	t.Chdir(project)
	t.Setenv("PATH", strings.Join([]string{"", tools, node}, string(os.PathListSeparator)))
	t.Setenv("MSYSTEM", "MINGW64")

	script, err := planWindowsLaunch([]string{"npm", "a b"})
	if want := `" -c "exec \"$0\" \"$@\"" ` + node + `/npm "a b"`; err != nil || !strings.HasSuffix(script.Line, "sh"+want) {
		t.Errorf("a script is started as %s (%v), want sh%s", script.Line, err, want)
	}
	if native, err := planWindowsLaunch([]string{"node", "*"}); err != nil || native.Line != "" || native.Path != filepath.Join(node, "node") {
		t.Errorf("a native program is started as %+v (%v)", native, err)
	}
	if found, err := planWindowsLaunch([]string{"git"}); !errors.Is(err, exec.ErrNotFound) {
		t.Errorf("the working directory was searched: %+v (%v)", found, err)
	}
}
