// Package atomicfile replaces a file so that a crash leaves the old content or
// the new, never a mixture.
package atomicfile

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// maxLinks bounds a chain of symbolic links, which may be a loop.
const maxLinks = 40

// Write replaces the file at path, or the one that it links to, and keeps its
// mode. A new file gets mode.
func Write(path string, data []byte, mode fs.FileMode) error {
	path = Target(path)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	return maybe.WriteFile(path, data, mode)
}

// Target follows symbolic links, also to a file that does not exist yet.
func Target(path string) string {
	for range maxLinks {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			dir, _ := filepath.EvalSymlinks(filepath.Dir(path))
			link = filepath.Join(dir, link)
		}
		path = link
	}
	return path
}
