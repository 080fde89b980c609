//go:build e2e

package install

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

var (
	dist     = filepath.Join(wtktest.Root(), "dist")
	editions = map[string]string{"wtk": "(full edition)", "wtk-oss": "(oss edition)"}
)

func TestArchives(t *testing.T) {
	for program, edition := range editions {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			must(t, u, `cd "$1" && sha256sum -c SHA256SUMS`, dist).Want(t, 0, ".tar.gz: OK", ".deb: OK", ".rpm: OK")
			must(t, u, `mkdir ~/"my tools" && tar -C ~/"my tools" --strip-components 1 -xzf "$1"/$2_*_linux_$3.tar.gz`, dist, program, runtime.GOARCH)
			setPath(t, u, filepath.Join(u.Home, "my tools"))
			must(t, u, program+" --version").Want(t, 0, edition)
			mainJob(t, u, program)

			files := must(t, u, `cd ~/"my tools" && ls . man completions`).Want(t, 0, "LICENSE\n", "NOTICE\n", program+".1\n", "_"+program+"\n", program+".fish\n", program+".ps1\n")
			if strings.Contains(files.Output, "LICENSE-engine") != (program == "wtk") {
				t.Errorf("the engine's licence belongs in the full edition alone:\n%s", files.Output)
			}
			must(t, u, `grep ^==== ~/"my tools"/LICENSE-dependencies`).Want(t, 0, "wazero", "modernc.org/sqlite", "Go: LICENSE")
			must(t, u, `source ~/"my tools"/completions/$1.bash && complete -p $1`, program)
		})
	}
}

func TestDebsInstallSideBySide(t *testing.T) {
	t.Parallel()
	u, root := newUser(t), t.TempDir()
	const dpkg = `dpkg --root="$1" --log="$1/log" --force-not-root `
	must(t, u, `mkdir -p "$1"/var/lib/dpkg/{info,updates} && touch "$1/var/lib/dpkg/status" && `+dpkg+`--install "$2"/*_$3.deb`, root, dist, runtime.GOARCH)
	setPath(t, u, filepath.Join(root, "usr", "bin"))
	for program, edition := range editions {
		must(t, u, program+" --version").Want(t, 0, edition)
		must(t, u, `cat "$1/usr/share/man/man1/$2.1"`, root, program).Want(t, 0, " recall ")
	}
	mainJob(t, u, "wtk")
	must(t, u, dpkg+`--purge wtk wtk-oss`, root)
	must(t, u, `find "$1" -path "$1/usr/*" -type f`, root).Is(t, 0, "")
}

func TestCloneAndMakeInstall(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	clone, bin := filepath.Join(u.Temp, "a clone"), filepath.Join(u.Home, ".local", "bin")
	must(t, u, `git clone -q "file://$1" "$2" && make -C "$2" install`, snapshot(t, u), clone).Want(t, 0, bin+" is not on PATH")

	// Again, over a wtk that is running.
	setPath(t, u, bin)
	again := must(t, u, `mkfifo ~/input; wtk pipe --passthrough <~/input & exec 3>~/input
		make -C "$1" install PREFIX='~/.local' 3>&- && echo still here >&3 && exec 3>&- && wait $!`, clone).Want(t, 0, "Installed "+bin+"/wtk\n", "still here")
	if strings.Contains(again.Output, "PATH") {
		t.Errorf("advice on a PATH that is right:\n%s", again.Output)
	}

	// Another folder and another HOME give the same plugins, and the same release files.
	const digests = `cd "$1/cmd/wtk/bundle" && grep -r --include=plugin.toml ^sha256 . | sort`
	must(t, u, digests, clone).Is(t, 0, must(t, u, digests, wtktest.Root()).Output)
	u.Setenv("SOURCE_DATE_EPOCH", strings.TrimSpace(must(t, u, `date +%s -d "$(tar --full-time --utc -tvzf "$1"/wtk_*_linux_$2.tar.gz | awk 'NR==1 {print $4, $5}') UTC"`, dist, runtime.GOARCH).Output))
	must(t, u, `make -C "$1" dist TARGETS=linux/$2 NFPM="$3" && cd "$4" && sha256sum -c "$1/dist/SHA256SUMS"`, clone, runtime.GOARCH, os.Getenv("NFPM"), dist)
	must(t, u, `for folder in npm homebrew claude; do diff -r "$1/dist/$folder" "$2/$folder" || exit; done`, clone, dist)

	wtktest.Check(t, os.Rename(clone, clone+".moved"))
	mainJob(t, u, "wtk")
	must(t, u, `make -sC "$1" uninstall && ls -A "$2"`, clone+".moved", bin).Is(t, 0, "")
}
