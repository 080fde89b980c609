//go:build e2e

package install

import (
	"net/http"
	"net/http/httptest"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

func TestInstallScript(t *testing.T) {
	t.Parallel()
	u, server := newUser(t), httptest.NewServer(http.FileServer(http.Dir(dist)))
	defer server.Close()
	bin := filepath.Join(u.Home, ".local", "bin")
	must(t, u, `curl -fsSL "$1/install.sh" | sh -s -- --from "$1"`, server.URL).Want(t, 0, bin+" is not on PATH")
	setPath(t, u, bin)
	mainJob(t, u, "wtk")

	must(t, u, `sh "$1/install.sh" --from "$1" --oss --dir "my tools" && "my tools/wtk-oss" --version`, dist).
		Want(t, 0, "Installed "+u.Project+"/my tools/wtk-oss\n", editions["wtk-oss"])
}

func TestInstallScriptKeepsTheOldProgramWhenItRefuses(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	u.Write(u.Home+"/.local/bin/wtk", "old\n")
	must(t, u, `mkdir damaged empty && cp "$1"/wtk_*.tar.gz damaged && truncate -s -1 damaged/*`, dist)
	install := func(args ...string) wtktest.Result {
		return u.Run(u.Command("sh", append([]string{filepath.Join(dist, "install.sh")}, args...)...))
	}
	install("--from", "damaged").Want(t, 1, "has the checksum", "nothing was installed")
	install("--from", "empty").Want(t, 1, "could not be fetched")
	install("--from", dist, "--prefix").Want(t, 1, "--prefix is not an option")
	install("--from", dist, "--dir", u.Home+"/.local/bin/wtk").Want(t, 1, "cannot be written")
	u.Stub("uname", "echo FreeBSD riscv")
	install("--from", dist).Want(t, 1, "no archive for FreeBSD riscv")
	u.Bash("cd ~/.local/bin && ls -A && cat wtk").Is(t, 0, "wtk\nold\n")
}

// Homebrew itself is not run, so this checks what it would fetch and install.
func TestFormulaeMatchTheArchives(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	cpu := map[string]string{"amd64": "intel", "arm64": "arm"}[runtime.GOARCH]
	download := regexp.MustCompile(`on_linux do\s+on_` + cpu + ` do\s+url "(.+)"\s+sha256 "(.+)"`)
	for program := range editions {
		formula := must(t, u, `cat "$1/homebrew/Formula/$2.rb"`, dist, program).Output
		source := download.FindStringSubmatch(formula)
		installed := regexp.MustCompile(`\.install "([^"]+)"`).FindAllStringSubmatch(formula, -1)
		if source == nil || len(installed) == 0 {
			t.Fatalf("nothing to install here:\n%s", formula)
		}
		archive := must(t, u, `sha256sum "$1" && tar -tzf "$1"`, filepath.Join(dist, path.Base(source[1])))
		archive.Want(t, 0, source[2])
		for _, file := range installed {
			archive.Want(t, 0, "/"+file[1]+"\n")
		}
	}
}
