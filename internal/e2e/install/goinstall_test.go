//go:build e2e

package install

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/wtk-project/wtk/internal/wtktest"
)

const (
	compiling  = "compiling them from its source, once:"
	unfiltered = "wtk: running without the bundled filters: "
	forget     = `rm -r ~/.local/share/wtk/built`
)

var release = module.Version{Path: "github.com/wtk-project/wtk", Version: "v1.0.0"}

// publish makes a module proxy of files that holds the release, and gives its URL.
func publish(t *testing.T, u *wtktest.User) string {
	source, proxy := snapshot(t, u), t.TempDir()
	wtktest.Check(t, os.RemoveAll(filepath.Join(source, ".git")))
	checked, err := zip.CheckDir(source)
	wtktest.Check(t, err) // an odd name, or a size over Go's limit
	for _, omitted := range checked.Omitted {
		if name, _ := filepath.Rel(source, omitted.Path); !strings.Contains(name, "testdata") {
			t.Errorf("go install would not get %s: %v", name, omitted.Err)
		}
	}
	var archive bytes.Buffer
	wtktest.Check(t, zip.CreateFromDir(&archive, release, source))
	base := filepath.Join(proxy, release.Path, "@v", release.Version)
	u.Write(base+".zip", archive.String())
	u.Write(base+".mod", must(t, u, `cat "$1/go.mod"`, source).Output)
	u.Write(base+".info", `{"Version":"`+release.Version+`"}`)
	u.Write(filepath.Join(filepath.Dir(base), "list"), release.Version+"\n")
	return "file://" + proxy
}

func TestGoInstallOfARelease(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	proxies := publish(t, u) + ",file://" + wtktest.GoEnv(t, "GOMODCACHE") + "/cache/download"
	u.Setenv("GOMODCACHE", "")
	must(t, u, `GOPROXY=$1 GOSUMDB=off go install -trimpath -modcacherw $2/cmd/wtk@latest`, proxies, release.Path)
	setPath(t, u, filepath.Join(u.Home, "go", "bin"))

	t.Log("without Go, a command runs raw and the hook's reply says why")
	const noGo = "PATH=~/go/bin:/usr/bin:/bin; ! command -v go || exit 9; "
	u.Bash(noGo+"wtk sh -c 'echo raw; exit 3'").Is(t, 3, unfiltered+"compiling them needs Go, which is not on PATH; add it, or install wtk from an archive\nraw\n")
	must(t, u, noGo+`echo "$1" | wtk hook claude 2>/dev/null`, hookEvent).Want(t, 0, `{"systemMessage":"`+unfiltered+"compiling them needs Go")

	t.Log("a failed build is explained, and not repeated until asked")
	must(t, u, `mv ~/go/pkg ~/go/away && wtk echo raw && cat ~/.local/share/wtk/built/*/*.log`).Want(t, 0, compiling, unfiltered+"compiling them failed", "raw\n", "GOPROXY=off")
	if again := must(t, u, `rm -rf ~/go/pkg && mv ~/go/away ~/go/pkg && wtk echo raw`).Want(t, 0, "delete that file"); strings.Contains(again.Output, compiling) {
		t.Errorf("the build was repeated:\n%s", again.Output)
	}

	t.Log("first runs at the same time build once, whatever the project's own Go settings")
	u.Setenv("GOPROXY", proxies) // the engine has a dependency that the program lacks
	t.Cleanup(func() { u.Bash("chmod -R u+w ~/go") })
	first := must(t, u, `rm ~/.local/share/wtk/built/*/*.log; export GOFLAGS=-mod=vendor GOOS=plan9
		for run in 1 2 3; do wtk plugin list >~/$run.txt 2>&1 & done; wait; cat ~/?.txt`).Want(t, 0, " git ", "engine")
	if strings.Count(first.Output, compiling) != 1 || strings.Contains(first.Output, unfiltered) {
		t.Errorf("want one build:\n%s", first.Output)
	}
	const digests = `cd $1 && grep -r --include=plugin.toml ^sha256 . | sort`
	must(t, u, digests, u.Home+"/.local/share/wtk/built/*/full-*").Is(t, 0, must(t, u, digests, wtktest.Root()+"/cmd/wtk/bundle").Output)
	mainJob(t, u, "wtk")

	t.Log("a hook does not wait for the build that it starts")
	must(t, u, forget+` && echo "$1" | wtk hook claude 2>/dev/null`, hookEvent).Is(t, 0, `{"systemMessage":"`+unfiltered+"they are being compiled in the background, once\"}\n")
	must(t, u, `for try in {1..1500}; do ls ~/.local/share/wtk/built/*/full-*/core &>/dev/null && break; sleep 0.2; done
		echo "$1" | wtk hook claude`, hookEvent).Want(t, 0, "wtk go test -v")
}

func TestGoInstallInACheckout(t *testing.T) {
	if testing.Short() {
		t.Skip("without -trimpath every dependency is compiled again")
	}
	t.Parallel()
	u := newUser(t)
	source := snapshot(t, u)
	setPath(t, u, filepath.Join(u.Home, "go", "bin"))

	must(t, u, `cd "$1" && go install -trimpath -tags oss ./cmd/wtk && wtk echo raw`, source).Want(t, 0, unfiltered, "`make install`", "raw\n")

	must(t, u, `go -C "$1" install -tags oss ./cmd/wtk && wtk init -g --agent claude`, source).Want(t, 0, compiling+" ", " git ")
	must(t, u, `git -C "$1" status --porcelain --ignored`, source).Is(t, 0, "")
	mainJob(t, u, "wtk")
}
