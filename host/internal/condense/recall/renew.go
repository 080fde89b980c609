package recall

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Name gives the full id under which original is, or would be, kept.
func Name(original []byte) string { return hash(original) }

// Renew puts off an entry's expiry, and reports whether it is still there.
func (s *Store) Renew(name string) bool {
	return slices.ContainsFunc(s.dirs, func(dir string) bool {
		path := filepath.Join(dir, name+suffix)
		info, err := os.Stat(path)
		if err == nil && time.Since(info.ModTime()) > time.Minute {
			err = os.Chtimes(path, time.Time{}, time.Now())
		}
		return err == nil
	})
}
