package run

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A windowsLaunch is what to hand to CreateProcess.
type windowsLaunch struct {
	Path string
	Argv []string
	Line string // the command line; "" if the usual quoting of Argv serves
}

// planWindowsLaunch finds argv's program as the user's shell would.
func planWindowsLaunch(argv []string) (windowsLaunch, error) {
	var shell string
	if os.Getenv("MSYSTEM") != "" { // as Git Bash sets it
		shell, _ = find("sh", false)
	}
	path, isScript := find(argv[0], shell != "")
	if isScript { // Windows cannot start a #! file, and only the shell knows where /usr/bin is
		path, argv = shell, append([]string{"sh", "-c", `exec "$0" "$@"`, filepath.ToSlash(path)}, argv[1:]...)
	}
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case path == "":
		return windowsLaunch{}, exec.ErrNotFound
	case extension == ".cmd" || extension == ".bat":
		line, err := batchLine(path, argv[1:])
		return windowsLaunch{filepath.Join(os.Getenv("SystemRoot"), "System32", "cmd.exe"), argv, line}, err
	case isMSYS(path):
		return windowsLaunch{path, argv, msysLine(path, argv[1:])}, nil
	}
	return windowsLaunch{Path: path, Argv: argv}, nil
}

// find searches PATH. Unlike exec.LookPath and like Git Bash and PowerShell, it
// does not look in the working directory first. With scripts, a #! file such as
// npm is preferred to the npm.cmd beside it, as in Git Bash.
func find(name string, scripts bool) (path string, isScript bool) {
	candidates := []string{name}
	if !strings.ContainsAny(name, `:\/`) {
		candidates = nil
		for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
			if dir != "" {
				candidates = append(candidates, filepath.Join(dir, name))
			}
		}
	}
	for _, candidate := range candidates {
		candidate, _ = filepath.Abs(candidate)
		if scripts && hasShebang(candidate) {
			return candidate, true
		}
		if path, err := exec.LookPath(candidate); err == nil {
			return path, false
		}
	}
	return "", false
}

func hasShebang(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 2))
	return string(start) == "#!"
}

// isMSYS goes by the runtime library, which such programs have beside them.
func isMSYS(path string) bool {
	libraries := []string{"msys-2.0.dll", "cygwin1.dll"}
	if name := strings.ToLower(filepath.Base(path)); name == "sh.exe" || name == "bash.exe" {
		libraries = append(libraries, "../usr/bin/msys-2.0.dll") // Git's bin holds launchers of its shell
	}
	for _, library := range libraries {
		if _, err := os.Stat(filepath.Join(filepath.Dir(path), library)); err == nil {
			return true
		}
	}
	return false
}
