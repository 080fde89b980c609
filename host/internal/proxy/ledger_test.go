package proxy

import (
	"errors"
	"io/fs"
	"os"
	"testing"
	"time"
)

func give(text string) func() []byte { return func() []byte { return []byte(text) } }

func TestFirstWriterWins(t *testing.T) {
	l := LedgerIn(t.TempDir())
	got, err := l.Add(LedgerKey{1}, func() []byte {
		_, _ = l.Add(LedgerKey{1}, give(`"first"`))
		return []byte(`"second"`)
	})
	if files, _ := os.ReadDir(l.dir); string(got) != `"first"` || err != nil || len(files) != 1 {
		t.Errorf("got %s, %v and %d files", got, err, len(files))
	}
}

func TestDamagedEntryIsNotSent(t *testing.T) {
	l := LedgerIn(t.TempDir())
	_, _ = l.Add(LedgerKey{1}, give(`"whole"`))
	data, _ := os.ReadFile(l.path(LedgerKey{1}))
	for _, damaged := range [][]byte{data[:len(data)-1], data[:5], append([]byte("x"), data...)} {
		_ = os.WriteFile(l.path(LedgerKey{1}), damaged, 0o600)
		if got, err := l.Get(LedgerKey{1}); got != nil || err == nil {
			t.Errorf("%q gave %s, %v", damaged, got, err)
		}
	}
}

func TestEntriesExpireByLastUse(t *testing.T) {
	l := LedgerIn(t.TempDir())
	used, unused := LedgerKey{1}, LedgerKey{2}
	for _, key := range []LedgerKey{used, unused} {
		_, _ = l.Add(key, give(`"text"`))
		_ = os.Chtimes(l.path(key), time.Time{}, time.Now().Add(-retention-time.Hour))
	}
	l.Renew(used, nil)
	l.Prune()
	_, gone := l.Get(unused)
	if kept, _ := l.Get(used); string(kept) != `"text"` || !errors.Is(gone, fs.ErrNotExist) {
		t.Errorf("got %s and %v", kept, gone)
	}
	l.Renew(unused, []byte(`"back"`))
	if got, _ := l.Get(unused); string(got) != `"back"` {
		t.Errorf("a renewed entry reads %s", got)
	}
}
