package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/internal/bundle"
)

// A cache has a folder for each digest. It holds the module's skeleton, the machine code of the whole module
// under the name that wazero gives the skeleton's, and a checksum of both. wazero validates every function at
// each load, also of cached code, and a skeleton has nothing to validate.
const (
	skeletonFile = "skeleton.wasm"
	machineCode  = "*/*" // wazero's one file, in a folder named for its version
	sealFile     = "seal"
	cacheMaxAge  = 30 * 24 * time.Hour // since an entry was last used
)

// load returns a module from the first cache that holds or can take it. It calls
// read only if it must compile. No state of a cache makes load fail.
func load(digest string, read func() ([]byte, error)) (*code, error) {
	for _, cache := range config.DirsFor(config.CacheDir(), config.CompiledFolder) {
		dir := filepath.Join(cache, digest)
		if c := restore(dir); c != nil {
			return c, nil
		}
		wasm, err := read()
		if err != nil {
			return nil, err
		}
		if c := fill(wasm, dir); c != nil {
			prune(cache)
			return c, nil
		}
	}
	wasm, err := read()
	if err != nil {
		return nil, err
	}
	return compile(wasm, "")
}

// restore returns the code in an entry and notes its use, or nil if the entry is damaged or for another machine.
// wazero checks only a part of its file, and would jump to wherever damage in the rest points.
func restore(dir string) *code {
	sealed, sealErr := os.ReadFile(filepath.Join(dir, sealFile))
	skeleton, err := os.ReadFile(filepath.Join(dir, skeletonFile))
	if sealErr != nil || err != nil || !bytes.Equal(sealed, seal(skeleton, dir)) {
		return nil
	}
	_ = os.Chtimes(dir, time.Time{}, time.Now())
	return loadCached(skeleton, dir)
}

// fill compiles afresh into dir. Processes take turns, so that one does the work.
func fill(wasm []byte, dir string) *code {
	lock := flock.New(dir + ".lock")
	if config.MakeDir(filepath.Dir(dir)) != nil || lock.Lock() != nil {
		return nil
	}
	defer func() { _ = lock.Close() }()
	if c := restore(dir); c != nil {
		return c
	}
	if os.RemoveAll(dir) != nil {
		return nil
	}
	c, err := compile(wasm, dir)
	if err == nil {
		_ = complete(dir, bundle.Skeleton(wasm)) // an entry without a seal is filled again
	}
	return c
}

// complete makes an entry of the machine code that wazero has left in dir.
func complete(dir string, skeleton []byte) error {
	scratch := filepath.Join(dir, "scratch")
	traps, err := compile(skeleton, scratch)
	if err != nil {
		return err
	}
	traps.close()
	wanted, _ := fs.Glob(os.DirFS(scratch), machineCode)
	if err := os.RemoveAll(scratch); err != nil {
		return err
	}
	present, _ := fs.Glob(os.DirFS(dir), machineCode)
	if len(wanted) != 1 || len(present) != 1 {
		return errors.New("wazero interprets here, and keeps no machine code")
	}
	if err := os.Rename(filepath.Join(dir, present[0]), filepath.Join(dir, wanted[0])); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, skeletonFile), skeleton, 0o600); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, sealFile), seal(skeleton, dir), 0o600)
}

// seal returns a checksum of a skeleton and of the machine code in dir.
func seal(skeleton []byte, dir string) []byte {
	sum := crc32.NewIEEE()
	_, _ = sum.Write(skeleton)
	files := os.DirFS(dir)
	names, _ := fs.Glob(files, machineCode)
	for _, name := range names {
		if file, err := files.Open(name); err == nil {
			_, _ = io.Copy(sum, file)
			_ = file.Close()
		}
	}
	return fmt.Appendf(nil, "2 %d %08x\n", len(names), sum.Sum32())
}

func prune(cache string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > cacheMaxAge {
			_ = os.RemoveAll(filepath.Join(cache, entry.Name()))
		}
	}
}
