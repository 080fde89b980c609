package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// goUser is a user whose go command shares the build cache of the test's.
func goUser(t *testing.T) *wtktest.User {
	u := wtktest.NewUser(t)
	ask := u.Command("go", "env", "GOCACHE", "GOMODCACHE")
	ask.Env = os.Environ()
	caches := strings.Split(u.Run(ask).Want(t, 0).Output, "\n")
	u.Setenv("GOCACHE", caches[0])
	u.Setenv("GOMODCACHE", caches[1])
	u.Setenv("GOPROXY", "off")
	return u
}

func TestBundledPluginCanBeCopiedAndChanged(t *testing.T) {
	t.Parallel()
	u := goUser(t)
	u.Wtk("plugin", "new", "mine", "--from", "nothing").Want(t, 2, "no bundled plugin")
	u.Wtk("plugin", "new", "Mine", "--from", "git").Want(t, 2, "not valid")

	// One plugin with packages that it shares, and one with a third-party module.
	for _, bundled := range []string{"git", "rules"} {
		u.Wtk("plugin", "new", "my-"+bundled, "--from", bundled).Want(t, 0, "Created")
		u.Wtk("plugin", "build", "my-"+bundled).Want(t, 0, "Built my-"+bundled+" 0.1.0")
	}
	u.Wtk("plugin", "install", "./my-git").Want(t, 0, "cases passed")
	u.Wtk("which", "git", "status").Want(t, 0, "plugin my-git 0.1.0 (user)")
	if !exists(filepath.Join(u.Project, "my-git", "LICENSE")) {
		t.Error("the copy has no licence")
	}
}
