package rtk

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// The databases here are built from RTK's documented schema; no RTK wrote them.
const (
	firstSchema = `CREATE TABLE commands (id INTEGER PRIMARY KEY, timestamp TEXT NOT NULL, original_cmd TEXT NOT NULL, rtk_cmd TEXT NOT NULL,
		input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL, saved_tokens INTEGER NOT NULL, savings_pct REAL NOT NULL);`
	currentSchema = "PRAGMA journal_mode = wal; PRAGMA user_version = 2;" + firstSchema +
		"ALTER TABLE commands ADD exec_time_ms INTEGER DEFAULT 0; ALTER TABLE commands ADD project_path TEXT DEFAULT '';"
)

// rtkDatabase stays open, as it would beside a running RTK, so its rows are still in the log.
func rtkDatabase(u *wtktest.User, path, schema string) (add func(at any, original, served string, input, output int)) {
	wtktest.Check(u.T, os.MkdirAll(filepath.Dir(path), 0o700))
	db, err := sql.Open("sqlite", path)
	wtktest.Check(u.T, err)
	u.T.Cleanup(func() { _ = db.Close() })
	_, err = db.Exec(schema)
	wtktest.Check(u.T, err)
	return func(at any, original, served string, input, output int) {
		if moment, ok := at.(time.Time); ok {
			at = moment.UTC().Format("2006-01-02T15:04:05.000000000+00:00")
		}
		_, err := db.Exec("INSERT INTO commands (timestamp, original_cmd, rtk_cmd, input_tokens, output_tokens, saved_tokens, savings_pct) VALUES (?, ?, ?, ?, ?, 0, 0)",
			at, original, served, input, output)
		wtktest.Check(u.T, err)
	}
}

func TestHistory(t *testing.T) {
	t.Parallel()
	u, now := wtktest.NewUser(t), time.Now()
	data := filepath.Join(u.Home, ".local", "share")
	add := rtkDatabase(u, filepath.Join(data, "rtk", "history.db"), currentSchema)
	add(now, "git log --grep FAKE", "rtk git log --grep FAKE", 1000, 200)
	add(now, "cat FAKE.txt", "rtk read FAKE.txt", 5_000_000, 7000)
	add(now, "env NOTE=two FAKE words", "rtk:toml env", 10, 30)
	add(now, "KEY=FAKE deploy", "rtk fallback: KEY=FAKE deploy", 50, 0)
	add(now, "curl FAKE", "rtk proxy curl FAKE", 70, 70)
	add(now, "FAKE.lock", "rtk posthook Read lockfile", 100, 40)
	add(now.AddDate(0, 0, -91), "ls", "rtk ls", 10, 5)
	add("yesterday", "ls", "rtk ls", 10, 5)
	const theirFiles = "cd ~/.local/share/rtk && cksum *"
	before := u.Bash(theirFiles).Output

	u.Wtk("import", "rtk", "--dry-run").Want(t, 0, "would import   6 commands", "nothing was written")
	u.Bash("ls ~/.local/share").Is(t, 0, "rtk\n")
	u.Wtk("import", "rtk").Want(t, 0, "imported       6 commands", "capped         1 command", "1 command older", "1 command with a time")
	first := u.Wtk("gain", "-f", "json").Want(t, 0, `"total_commands": 6`, `"total_input": 8660`, `"total_saved": 1340`, `"git log"`, `"Read"`)
	u.Wtk("import", "rtk", "--dry-run").Want(t, 0, "already there  6 commands")
	u.Wtk("import", "rtk").Want(t, 0, "already there  6 commands")
	u.Wtk("gain", "-f", "json").Is(t, 0, first.Output)
	u.Bash(theirFiles).Is(t, 0, before)
	u.Bash(`ls "$TMPDIR"`).Is(t, 0, "")
	if ours, err := os.ReadFile(filepath.Join(data, "wtk", "history.db")); err != nil || bytes.Contains(ours, []byte("FAKE")) {
		t.Errorf("the history holds an argument, or %v", err)
	}
}

func TestOlderHistoryInAnotherPlace(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	writeConfig(u, "rtk", "config.toml", "[tracking]\ndatabase_path = '~/stats.db'\nhistory_days = 400\n")
	u.Wtk("import", "rtk").Want(t, 1, "stats.db", "no such file")
	rtkDatabase(u, filepath.Join(u.Home, "stats.db"), firstSchema)(time.Now().AddDate(-1, 0, 0), "ls", "rtk ls", 10, 5)
	u.Wtk("import", "rtk").Want(t, 0, "imported       1 command")
}

func TestDamagedHistoryLeavesOursAlone(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	u.Wtk("import", "rtk").Want(t, 1, "RTK has no files in")
	u.Bash("wtk bypass true; wtk gain").Want(t, 0)
	u.Setenv("RTK_DB_PATH", u.Write("broken.db", strings.Repeat("nonsense ", 100)))
	u.Wtk("import", "rtk").Want(t, 1, "broken.db", "damaged")
	if report := u.Wtk("gain", "-f", "json").Want(t, 0, `"total_commands": 1`); strings.Contains(report.Output, "damaged") {
		t.Error("wtk's own database was set aside")
	}
}
