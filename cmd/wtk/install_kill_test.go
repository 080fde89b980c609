package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/wtk-project/wtk/internal/wtktest"
)

func TestKilledInstallLeavesAWorkingVersion(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	random := rand.New(rand.NewPCG(5, 57))
	current, first := "1.0.0", xtrace(u, "1.0.0")
	started := time.Now()
	u.Wtk("plugin", "install", first).Want(t, 0)
	span := time.Since(started)
	for round := range 20 {
		next := current // every other round replaces a version with another build of it
		if round%2 == 0 {
			next = fmt.Sprintf("1.%d.0", round+1)
		}
		folder := xtrace(u, next, "Hides", fmt.Sprint("Build ", round, " hides"))
		install := u.Command("wtk", "plugin", "install", folder)
		wtktest.Check(t, install.Start())
		time.Sleep(time.Duration(random.Float64() * 1.2 * float64(span)))
		_ = install.Process.Kill() // it may have finished
		_ = install.Wait()
		wantXtrace(u, current, next)
		u.Wtk("plugin", "install", folder).Want(t, 0)
		current = next
	}
	u.Wtk("verify", "--filter", "xtrace").Want(t, 0)
}

// Random kills seldom land between the two renames that replace a version, so that state is made by hand.
func TestKillBetweenTheRenamesLosesNothing(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	u.Wtk("plugin", "install", xtrace(u, "1.0.0")).Want(t, 0)
	home, aside := filepath.Join(dataDir(u), "plugins/xtrace/1.0.0"), filepath.Join(dataDir(u), "plugins/.replaced/xtrace/1.0.0")
	wtktest.Check(t, os.MkdirAll(filepath.Dir(aside), 0o700))
	wtktest.Check(t, os.Rename(home, aside))
	wantXtrace(u, "1.0.0")
	u.Wtk("plugin", "use", "xtrace@1.0.0").Want(t, 0)
	if !exists(home) || exists(aside) {
		t.Error("the next change did not put the version back")
	}
}

func TestInstallsTakeTurns(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	line := ""
	for minor := range 4 {
		line += fmt.Sprintf("wtk plugin install '%s' & ", xtrace(u, fmt.Sprintf("1.%d.0", minor)))
	}
	u.Bash(line+"wait").Want(t, 0, "Installed xtrace 1.0.0", "Installed xtrace 1.1.0", "Installed xtrace 1.2.0", "Installed xtrace 1.3.0")
	wantXtrace(u, "1.0.0", "1.1.0", "1.2.0", "1.3.0")
}
