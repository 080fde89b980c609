package recall

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Name gives the full id under which original is, or would be, kept.
func Name(original []byte) string { return hash(original) }

// Renew makes an entry the newest, and reports whether it is still there.
func (s *Store) Renew(name string) bool {
	return slices.ContainsFunc(s.dirs, func(dir string) bool {
		return os.Chtimes(filepath.Join(dir, name+suffix), time.Time{}, time.Now()) == nil
	})
}
