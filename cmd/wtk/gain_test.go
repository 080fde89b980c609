package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/wtk-project/wtk/internal/wtktest"
)

func spooledEvents(u *wtktest.User) int {
	entries, _ := os.ReadDir(filepath.Join(dataDir(u), "spool"))
	return len(entries)
}

func awaitEmptySpool(u *wtktest.User) {
	for deadline := time.Now().Add(time.Minute); spooledEvents(u) > 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.T.Fatal("the spool was never filed")
		}
	}
}

func TestSpoolIsFiledWithoutWorkerOrGain(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	u.Bash("wtk bypass true; wtk bypass true").Is(t, 0, "")
	if spooledEvents(u) != 2 || exists(filepath.Join(dataDir(u), "history.db")) {
		t.Fatal("a command should only spool")
	}
	earlier := time.Now().Add(-2 * time.Hour)
	wtktest.Check(t, os.Chtimes(filepath.Join(dataDir(u), "spool.tidied"), earlier, earlier))
	u.Wtk("bypass", "true").Is(t, 0, "")
	awaitEmptySpool(u)
	u.Wtk("gain", "-f", "json").Want(t, 0, `"total_commands": 3`)
}

func TestResidentWorkerFilesTheSpool(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t).Resident()
	failingGo(u)
	u.Wtk("go", "test").Want(t, 1, "wtk recall")
	awaitEmptySpool(u)
	u.Wtk("gain", "-f", "json").Want(t, 0, `"total_commands": 1`)
}

func TestGainCountsWhatWasSpooledInClaudesSandbox(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	blocker := u.Write(filepath.Join(u.Home, ".local"), "a file where a folder should be")
	u.Bash(`export TMPDIR="$TMPDIR/claude-$(id -u)"; mkdir "$TMPDIR"; wtk bypass true`).Is(t, 0, "")
	wtktest.Check(t, os.Remove(blocker))
	u.Wtk("gain", "-f", "json").Want(t, 0, `"total_commands": 1`)
}

func TestStoredHistoryV1(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	configure(u, "[tracking]\nhistory_days = 36500\n")
	wtktest.Check(t, os.CopyFS(dataDir(u), os.DirFS("testdata/formats/history-v1")))
	report := u.Wtk("gain", "--history", "--format", "csv").Want(t, 0, ",run,git log,", ",recall,git log,", ",bypass,ls,", ",run,git status,")
	if rows := strings.Count(report.Output, "\n") - 2; rows != 4 || spooledEvents(u) > 0 {
		t.Errorf("got %d rows:\n%s", rows, report.Output)
	}
}

func TestStoredHistoryV1IsReadWithoutBeingChanged(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	configure(u, "[tracking]\nenabled = false\nhistory_days = 36500\n")
	wtktest.Check(t, os.CopyFS(dataDir(u), os.DirFS("testdata/formats/history-v1")))
	u.Wtk("gain", "--history", "--format", "csv").Want(t, 0, ",run,git log,", ",recall,git log,", ",bypass,ls,", ",run,git status,")
	stored, _ := os.ReadFile("testdata/formats/history-v1/history.db")
	if after, err := os.ReadFile(filepath.Join(dataDir(u), "history.db")); err != nil || string(after) != string(stored) {
		t.Errorf("the file was changed (%v)", err)
	}
}

func TestStoredHistoryV2(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	configure(u, "[tracking]\nhistory_days = 36500\n")
	wtktest.Check(t, os.CopyFS(dataDir(u), os.DirFS("testdata/formats/history-v2")))
	u.Wtk("gain", "--format", "json").Want(t, 0, `"total_commands": 2`, `"total_saved": 900`,
		`"filtered_tokens": 100`, `"referred_tokens": 800`, `"results_with_reference": 2`, `"went_back_after_reference": 1`)
	u.Wtk("gain").Want(t, 0, "By references", "the agent went back after 1 of 2")
}

func TestHistoryHoldsNoArgument(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	for _, argv := range [][]string{
		{"TOKEN=hunter2", "true"}, {"TOKEN=a/hunter2", "true"}, {"true --token hunter2"}, {"curl https://example.test/hunter2"},
		{"https://example.test/hunter2"}, {"env", "--token", "hunter2", "true"}, {"true", "hunter2"},
	} {
		u.Wtk(append([]string{"bypass"}, argv...)...)
		u.Wtk(append([]string{"run", "--"}, argv...)...)
	}
	report := u.Wtk("gain", "--history", "--limit", "99", "--format", "csv").Want(t, 0, ",bypass,true,")
	if strings.Contains(report.Output, "hunter2") || strings.Count(report.Output, ",bypass,") != 7 {
		t.Errorf("got:\n%s", report.Output)
	}
}

func TestMistypedPrivacySettingsStoreNothing(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	failingGo(u)
	configure(u, "[recall]\nmode = never\n[tracking]\nenabled = False\n")
	u.Wtk("go", "test").Want(t, 1, "--- PASS")
	if exists(filepath.Join(dataDir(u), "recall")) || spooledEvents(u) > 0 {
		t.Error("something was stored")
	}
	u.Wtk("config").Want(t, 1, "line 2", "no history is recorded until", "no output is kept")
}

func TestGainCountsWhatTheModelWouldHaveReceived(t *testing.T) {
	t.Parallel()
	// Each run prints 45 kB, of which a filter keeps the failures: about 8 kB.
	const tool = `for i in $(seq 700); do printf '=== RUN   TestNumber%d\n--- PASS: TestNumber%d (0.00s)\n' $i $i; done
		for i in $(seq 100); do printf '=== RUN   TestSkip%d\n    a_test.go:%d: needs the service number %d\n--- FAIL: TestSkip%d (0.00s)\n' $i $i $i $i; done`
	for line, want := range map[string]int{
		"CLAUDECODE=1 STATUS=0 wtk go test -v":                                                        2_250 / 4, // a preview
		"CLAUDECODE=1 STATUS=1 wtk go test -v":                                                        10_000 / 4,
		"export CLAUDECODE=1 CLAUDE_CODE_SESSION_ID=s STATUS=0; wtk go test -v; wtk go test -v; true": 2_250 / 4,
		"export CODEX_THREAD_ID=t CODEX_TOOL_CALL_ID=c STATUS=1; wtk go test -v; wtk go test -v":      40_000 / 4,
	} {
		u := wtktest.NewUser(t)
		u.Stub("go", tool+"; exit $STATUS")
		shown := len(u.Bash(line).Output) / 4
		var report struct {
			Summary struct {
				Input int `json:"total_input"`
				Saved int `json:"total_saved"`
			}
		}
		wtktest.Check(t, json.Unmarshal([]byte(u.Wtk("gain", "-f", "json").Output), &report))
		near := func(got, want int) bool { return got >= want-3 && got <= want+3 }
		if got := report.Summary; shown > 5000 || !near(got.Input, want) || !near(got.Saved, want-shown) {
			t.Errorf("%s: the model got %d tokens in place of %d, and gain says %+v", line, shown, want, got)
		}
	}
}

func TestPrefixedLineIsNotCountedAgainAfterItsRun(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	failingGo(u)
	u.Bash(`wtk go test >out; wtk pipe --line 'wtk go test' <out; wtk pipe --line 'wtk recall 013d75' <out`)
	u.Wtk("gain", "--format", "json").Want(t, 0, `"total_commands": 1,`)
}
