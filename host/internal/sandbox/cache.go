package sandbox

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/wtk-project/wtk/host/internal/config"
)

const (
	sealFile    = "seal"
	cacheMaxAge = 30 * 24 * time.Hour // since an entry was last used
)

// load compiles a module through the first cache that holds or can take it.
// A cache has a folder for each digest. No state of a cache makes load fail.
func load(digest string, read func() ([]byte, error)) (*code, error) {
	caches := config.DirsFor(config.CacheDir(), config.CompiledFolder)
	whole := make(chan bool, len(caches))
	go func() { // alongside the reading, which takes as long
		for _, cache := range caches {
			whole <- isWhole(filepath.Join(cache, digest))
		}
	}()
	wasm, err := read()
	if err != nil {
		return nil, err
	}
	for _, cache := range caches {
		dir := filepath.Join(cache, digest)
		if <-whole {
			if c, err := compile(wasm, dir); err == nil {
				return c, nil
			}
		}
		if c := fill(wasm, dir); c != nil {
			prune(cache)
			return c, nil
		}
	}
	return compile(wasm, "")
}

// isWhole checks an entry against its seal, and notes its use. wazero checks only
// a part of an entry, and would jump to wherever damage in the rest points.
func isWhole(dir string) bool {
	sealed, err := os.ReadFile(filepath.Join(dir, sealFile))
	_ = os.Chtimes(dir, time.Time{}, time.Now())
	return err == nil && bytes.Equal(sealed, seal(dir))
}

// fill compiles afresh into dir. Processes take turns, so that one does the work.
func fill(wasm []byte, dir string) *code {
	lock := flock.New(dir + ".lock")
	if config.MakeDir(filepath.Dir(dir)) != nil || lock.Lock() != nil {
		return nil
	}
	defer func() { _ = lock.Close() }()
	if isWhole(dir) {
		if c, err := compile(wasm, dir); err == nil {
			return c
		}
	}
	if os.RemoveAll(dir) != nil {
		return nil
	}
	c, err := compile(wasm, dir)
	if err == nil {
		_ = os.WriteFile(filepath.Join(dir, sealFile), seal(dir), 0o600)
	}
	return c
}

// seal gives a checksum of the files that wazero keeps in dir.
func seal(dir string) []byte {
	sum := crc32.NewIEEE()
	files := os.DirFS(dir)
	names, _ := fs.Glob(files, "*/*")
	for _, name := range names {
		if file, err := files.Open(name); err == nil {
			_, _ = io.Copy(sum, file)
			_ = file.Close()
		}
	}
	return fmt.Appendf(nil, "1 %d %08x\n", len(names), sum.Sum32())
}

func prune(cache string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > cacheMaxAge {
			_ = os.RemoveAll(filepath.Join(cache, entry.Name()))
		}
	}
}
