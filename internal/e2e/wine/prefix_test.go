//go:build e2e

// Package wine runs the Windows build under Wine. `make wine-check` builds what
// it needs, and gives it a network of loopback alone.
package wine

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// Go's runtime needs ProcessPrng, which Wine 8 lacks. This library forwards it
// to the older function that does the same.
const randomLibrary = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"

// wineNoise is what Wine itself prints when a worker is ended while it starts.
var wineNoise = regexp.MustCompile(`wine client error:.*\n?`)

// A machine is a scratch Wine prefix. wtk.exe and a go.exe that is the probe are on its PATH.
type machine struct {
	drive, tools, project string
	env                   []string
}

func newMachine(t *testing.T) *machine {
	home := t.TempDir()
	m := &machine{drive: filepath.Join(home, "drive_c")}
	m.tools, m.project = filepath.Join(m.drive, "My Tools é"), filepath.Join(m.drive, "project")
	m.env = []string{
		"HOME=" + home, "WINEPREFIX=" + home, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8",
		"WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", `WINEPATH=C:\My Tools é`,
	}
	outside := func(program string, args ...string) error {
		command := exec.Command(program, args...)
		command.Dir, command.Env = home, m.env
		return command.Run()
	}
	// The server is this prefix's own, and so is the one that -k ends.
	wtktest.Check(t, outside("wineserver", "-p"))
	t.Cleanup(func() { wtktest.Check(t, errors.Join(outside("wineserver", "-k"), outside("wineserver", "-w"))) })
	wtktest.Check(t, outside("wine", "wineboot", "--init"))

	library := filepath.Join(m.drive, "windows", "system32", "bcryptprimitives.dll")
	if _, err := os.Stat(library); err != nil {
		wtktest.Check(t, outside("ld", "-m", "i386pep", "--dll", "-e", "0", "-o", library, write(t, home, "random.def", randomLibrary)))
	}
	wtktest.Check(t, os.Mkdir(m.project, 0o755))
	write(t, m.tools, "wtk.exe", read(t, wtktest.Root(), "bin", "wtk.exe"))
	write(t, m.tools, "go.exe", read(t, wtktest.Root(), "bin", "probe.exe"))
	return m
}

// run runs a program of the tools folder in the project. env is words such as A=b.
func (m *machine) run(t *testing.T, env, stdin, program string, args ...string) wtktest.Result {
	t.Helper()
	var output bytes.Buffer
	command := exec.Command("wine", append([]string{`C:\My Tools é\` + program + ".exe"}, args...)...)
	command.Dir, command.Env = m.project, append(strings.Fields(env), m.env...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &output, &output
	command.WaitDelay = 5 * time.Second
	if err := command.Run(); !errors.As(err, new(*exec.ExitError)) {
		wtktest.Check(t, err)
	}
	return wtktest.Result{Output: wineNoise.ReplaceAllString(output.String(), ""), Status: command.ProcessState.ExitCode()}
}

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	wtktest.Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	wtktest.Check(t, os.WriteFile(path, []byte(content), 0o755))
	return path
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	wtktest.Check(t, err)
	return string(content)
}
