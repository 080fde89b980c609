package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/plugin/edition"
	"github.com/wtk-project/wtk/internal/bundle"
)

const (
	retryAfter = 10 * time.Minute // a failed build is not repeated for every command
	keptBuilds = 3                // both editions, and the version before
	logSuffix  = ".log"
	stageName  = "partial-"
)

// A SelfBuild is the bundles that one binary lacks.
type SelfBuild struct {
	dir   string // it appears whole, by a rename; "" if there is no data folder
	names []string
}

// AdoptSelfBuild points an edition that lacks its bundles at the folder that will hold
// them. It gives nil for one that has them.
func AdoptSelfBuild(e *edition.Edition) *SelfBuild {
	if !slices.ContainsFunc(e.Bundles, bundle.FS.Empty) {
		return nil
	}
	dir := config.JoinDir(config.DataDir(), config.BuiltFolder, "v1", e.Name+"-"+identity())
	b := &SelfBuild{dir: dir, names: []string{bundle.Core}}
	if e.Name == "full" {
		b.names = append(b.names, bundle.Engine)
	}
	e.Bundles = nil
	for _, name := range b.names {
		e.Bundles = append(e.Bundles, b.open(name))
	}
	return b
}

func (b *SelfBuild) open(name string) bundle.FS {
	return bundle.FS{FS: os.DirFS(config.JoinDir(b.dir, name))}
}

func (b *SelfBuild) done() bool { return b == nil || !b.open(bundle.Core).Empty() }

// Wait returns once the bundles are there, or once stderr says why they are not.
func (b *SelfBuild) Wait() {
	if b.done() {
		return
	}
	if err := b.build(true); err != nil {
		notify(err)
	}
}

// Start is Wait for a caller that must not wait: another process does the work.
// It gives the notice that it printed, or "".
func (b *SelfBuild) Start() string {
	if b.done() {
		return ""
	}
	err := b.checkBuildable()
	if err == nil {
		err = config.DetachedProgram("worker", "build").Start()
	}
	if err == nil {
		err = errors.New("they are being compiled in the background, once")
	}
	return notify(err)
}

// Serve is the process that Start starts.
func (b *SelfBuild) Serve() error {
	if b.done() {
		return nil
	}
	return b.build(false)
}

func notify(cause error) string {
	notice := fmt.Sprintf("%s: running without the bundled filters: %v", config.ProgramName(), cause)
	fmt.Fprintln(os.Stderr, notice)
	return notice
}

// checkBuildable says why a build is not worth starting.
func (b *SelfBuild) checkBuildable() error {
	if err := checkSource(); err != nil {
		return err
	}
	if log, err := os.Stat(b.dir + logSuffix); err == nil && time.Since(log.ModTime()) < retryAfter {
		return fmt.Errorf("compiling them failed; fix the cause in %s, and delete that file to try again",
			b.dir+logSuffix)
	}
	if err := config.MakeDir(config.JoinDir(b.dir, "..")); err != nil {
		return unwritable(err)
	}
	return nil
}

func unwritable(err error) error {
	return fmt.Errorf("they cannot be stored (%w); run `%s init` where the data folder can be written",
		err, config.ProgramName())
}

// build runs under a lock, so that of several first runs one does the work.
func (b *SelfBuild) build(wait bool) error {
	if err := b.checkBuildable(); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(filepath.Dir(b.dir), "lock"))
	defer func() { _ = lock.Close() }()
	ours, err := lock.TryLock()
	if err == nil && !ours {
		if !wait {
			return nil
		}
		fmt.Fprintf(os.Stderr, "%s: waiting for the filters that another run is compiling\n", config.ProgramName())
		err = lock.Lock()
	}
	if err != nil {
		return unwritable(err)
	}
	if b.done() {
		return nil
	}
	if err := b.checkBuildable(); err != nil {
		return err
	}
	b.prune()
	if err := b.compileAndStore(); err != nil {
		if err := os.WriteFile(b.dir+logSuffix, []byte(err.Error()+"\n"), 0o600); err != nil {
			return unwritable(err)
		}
		return b.checkBuildable()
	}
	return nil
}

func (b *SelfBuild) compileAndStore() error {
	stage, err := os.MkdirTemp(filepath.Dir(b.dir), stageName)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(stage) }()
	if err := compile(b.names, stage); err != nil {
		return err
	}
	_ = os.RemoveAll(b.dir)
	return os.Rename(filepath.Join(stage, "bundles"), b.dir)
}

// prune makes room for one more build, and clears what failed or killed ones left.
func (b *SelfBuild) prune() {
	parent := filepath.Dir(b.dir)
	entries, _ := os.ReadDir(parent)
	var builds []os.FileInfo
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), stageName) || strings.HasSuffix(entry.Name(), logSuffix) {
			_ = os.RemoveAll(filepath.Join(parent, entry.Name()))
		} else if info, err := entry.Info(); err == nil && info.IsDir() {
			builds = append(builds, info)
		}
	}
	slices.SortFunc(builds, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range builds[min(keptBuilds-1, len(builds)):] {
		_ = os.RemoveAll(filepath.Join(parent, old.Name()))
	}
}
