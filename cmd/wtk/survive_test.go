//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// killAtRandom starts the commands that next gives, and kills each at a seeded
// point within the time that the first takes to run to its end.
func killAtRandom(t *testing.T, rounds int, next func(round int) *exec.Cmd, check func(round int)) {
	started := time.Now()
	_ = next(0).Run()
	span := time.Since(started)
	random := rand.New(rand.NewPCG(1, 2))
	for round := 1; round <= rounds; round++ {
		command := next(round)
		wtktest.Check(t, command.Start())
		time.Sleep(time.Duration(random.Float64() * float64(span)))
		_ = command.Process.Kill()
		_ = command.Wait()
		check(round)
	}
}

const ownSettings = "{\r\n\t\"model\": \"é\",\r\n\t\"hooks\": {\"PreToolUse\": [{\"matcher\": \"Bash\", \"hooks\": [{\"type\": \"command\", \"command\": \"guard\"}]}]}\r\n}\r\n"

func TestKilledInitLeavesSettingsWhole(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	path := u.Write(filepath.Join(u.Home, ".claude", "settings.json"), ownSettings)
	u.Wtk("init", "-g", "--auto-patch").Want(t, 0)
	installed, _ := os.ReadFile(path)
	// An uninstall comes first, since it takes as long as an install's writes do.
	killAtRandom(t, 80, func(round int) *exec.Cmd {
		return u.Command("wtk", "init", "-g", []string{"--uninstall", "--auto-patch"}[round%2])
	}, func(round int) {
		if now, _ := os.ReadFile(path); string(now) != ownSettings && string(now) != string(installed) {
			t.Fatalf("after kill %d the settings are:\n%s", round, now)
		}
	})
	u.Wtk("init", "-g", "--uninstall").Want(t, 0)
	if now, _ := os.ReadFile(path); string(now) != ownSettings {
		t.Errorf("uninstall left:\n%s", now)
	}
}

func TestKilledCommandsLeaveRecallAndHistoryWhole(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t).Resident()
	output := strings.Repeat(failingGo(u), 50)
	u.Write("log", output)
	u.Stub("go", `echo "run $2"; cat log; exit 1`)
	u.Wtk("go", "test", "warm")
	killAtRandom(t, 80, func(round int) *exec.Cmd { return u.Command("wtk", "go", "test", fmt.Sprint(round)) }, func(int) {})

	entries, _ := filepath.Glob(filepath.Join(dataDir(u), "recall", "*.recall"))
	for _, entry := range entries {
		if got := u.Wtk("recall", "--full", filepath.Base(entry)[:16]); !strings.HasSuffix(got.Output, output) {
			t.Errorf("%s is not whole: %.200s", entry, got.Output)
		}
	}
	u.Wtk("go", "test", "last").Want(t, 1, "run last", "wtk recall")
	if rows := int(summary(u)["total_commands"]); len(entries) < 2 || rows < 3 || rows > len(entries)+1 {
		t.Errorf("%d rows for %d originals", rows, len(entries))
	}
}

func TestKilledFilingLosesNoRow(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	const rounds, batch = 30, 40
	event, _ := json.Marshal(map[string]any{"schema": 1, "time": time.Now(), "kind": "run", "tool": "go test", "raw_bytes": 400, "shown_bytes": 40})
	first := time.Now().UnixNano()
	killAtRandom(t, rounds, func(round int) *exec.Cmd {
		for i := range batch {
			u.Write(filepath.Join(dataDir(u), "spool", fmt.Sprint(first+int64(round*batch+i))), string(event))
		}
		return u.Command("wtk", "gain")
	}, func(int) {})
	if got := summary(u); got["total_commands"] != (rounds+1)*batch || got["total_saved"] != (rounds+1)*batch*90 {
		t.Errorf("got %v", got)
	}
}

// A limit on file size fails a write in the middle, as a full disk does, and needs no privilege.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	output := failingGo(u)
	settings := u.Write(filepath.Join(u.Home, ".claude", "settings.json"), ownSettings)
	condensed := u.Wtk("go", "test").Output
	u.Wtk("gain").Want(t, 0)

	u.Replay("go", output+"more\n", 1)
	for _, blocks := range []string{"0", "1"} {
		u.Bash("ulimit -f "+blocks+"; wtk go test").Is(t, 1, output+"more\n")
	}
	u.Bash("ulimit -f 0; wtk gain").Want(t, 0, "go test")
	u.Bash("ulimit -f 0; wtk init -g --auto-patch").Want(t, 1, "file too large")
	if now, _ := os.ReadFile(settings); string(now) != ownSettings {
		t.Errorf("the settings became:\n%s", now)
	}

	u.Wtk("recall", "--full", wtktest.Result{Output: condensed}.RecallID()).Is(t, 0, output)
	u.Wtk("gain", "--failures").Want(t, 0, "could not be stored")
	if left, _ := filepath.Glob(filepath.Join(dataDir(u), "recall", "*part")); len(left) > 0 {
		t.Errorf("unfinished files were left: %v", left)
	}
}

func TestDamagedHistoryIsSetAsideAndStopsNothing(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	failingGo(u)
	condensed := u.Wtk("go", "test").Output
	u.Wtk("gain").Want(t, 0)
	path := filepath.Join(dataDir(u), "history.db")
	database, err := os.ReadFile(path)
	wtktest.Check(t, err)
	damaged := string(database[:4096]) + strings.Repeat("\xa5", len(database)-4096)
	u.Write(path, damaged)

	u.Wtk("go", "test").Is(t, 1, condensed)
	u.Wtk("gain", "--failures").Want(t, 0, "damaged")
	kept := 0
	eachFile(u, func(_ string, _ os.FileInfo, data []byte) {
		if string(data) == damaged {
			kept++
		}
	})
	if rows := summary(u)["total_commands"]; kept != 1 || rows != 1 {
		t.Errorf("%d copies of the damaged file, and %v rows in the new one", kept, rows)
	}
}
