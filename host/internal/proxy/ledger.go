package proxy

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/wtk-project/wtk/host/internal/config"
)

// retention is how long an entry outlives its last use.
const retention = 30 * 24 * time.Hour

// A LedgerKey stands for one tool result.
type LedgerKey [sha256.Size]byte

// A Ledger is a folder of entries. An empty file says that the original was
// sent. Any other holds a line with its format and checksum, then the replacement.
type Ledger struct{ dir string }

// LedgerIn gives the ledger that is kept under parent. It touches nothing.
func LedgerIn(parent string) Ledger { return Ledger{config.JoinDir(parent, "ledger-v1")} }

func (l Ledger) path(key LedgerKey) string { return config.JoinDir(l.dir, hex.EncodeToString(key[:])) }

func heading(replacement []byte) []byte {
	return fmt.Appendf(nil, "wtk-ledger 1 %x\n", sha256.Sum256(replacement))
}

// Get gives the replacement for a result, or nil for its original. The error
// is fs.ErrNotExist if there is no entry.
func (l Ledger) Get(key LedgerKey) ([]byte, error) {
	data, err := os.ReadFile(l.path(key))
	if len(data) == 0 {
		return nil, err
	}
	end := bytes.IndexByte(data, '\n') + 1
	if !bytes.Equal(data[:end], heading(data[end:])) {
		return nil, fmt.Errorf("%s is damaged", l.path(key))
	}
	return data[end:], nil
}

// Renew notes that an entry is still in use, and puts it back if it is gone.
func (l Ledger) Renew(key LedgerKey, replacement []byte) {
	if errors.Is(os.Chtimes(l.path(key), time.Time{}, time.Now()), fs.ErrNotExist) {
		_, _ = l.Add(key, func() []byte { return replacement })
	}
}

// Add stores what choose gives and returns it, or the entry of a writer that
// came first. It does not call choose if no file can be made.
func (l Ledger) Add(key LedgerKey, choose func() []byte) ([]byte, error) {
	if err := config.MakeDir(l.dir); err != nil {
		return nil, err
	}
	draft, err := os.CreateTemp(l.dir, "*.part")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	// An original needs no sync: it is also what an answered result without an entry gets.
	replacement := choose()
	if replacement != nil {
		_, err = draft.Write(append(heading(replacement), replacement...))
		err = errors.Join(err, draft.Sync())
	}
	if err = errors.Join(err, draft.Close()); err == nil {
		err = os.Link(draft.Name(), l.path(key))
	}
	switch {
	case errors.Is(err, fs.ErrExist):
		return l.Get(key)
	case err != nil:
		return nil, err
	case replacement != nil:
		l.syncNames()
	}
	return replacement, nil
}

// syncNames makes a new entry survive a power cut, where the system can sync a folder.
func (l Ledger) syncNames() {
	if dir, err := os.Open(l.dir); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
}

// Prune removes the entries that have not been used for retention.
func (l Ledger) Prune() {
	entries, _ := os.ReadDir(l.dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > retention {
			_ = os.Remove(filepath.Join(l.dir, entry.Name()))
		}
	}
}
