// Package rtk serves people who come from RTK. It imports RTK's settings,
// filters and history, only reading RTK's files and only adding to wtk's, and it
// expands the short forms that they type, such as `wtk find '*.go' src`.
package rtk

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/stats/report"
	"github.com/wtk-project/wtk/internal/atomicfile"
)

type importer struct {
	out     io.Writer
	catalog *catalog.Catalog
	dryRun  bool

	tracking config.Tracking // wtk's, with what was imported
	database string          // where RTK's config.toml says that its history is
	found    int
	failed   int
}

// Import does the work and tells out about it. A file that cannot be imported
// does not stop the others.
func Import(out io.Writer, plugins *catalog.Catalog, dryRun bool) error {
	if config.ConfigDir() == "" || config.DataDir() == "" {
		return errors.New("there is no home folder; set HOME")
	}
	i := &importer{out: out, catalog: plugins, dryRun: dryRun, tracking: config.Load().Tracking}
	configDir := filepath.Join(filepath.Dir(config.ConfigDir()), "rtk")
	dataDir := filepath.Join(filepath.Dir(config.DataDir()), "rtk")
	i.step(filepath.Join(configDir, "config.toml"), i.settings)
	i.step(filepath.Join(configDir, "filters.toml"), i.filters)
	if named := cmp.Or(os.Getenv("RTK_DB_PATH"), i.database); named == "" {
		i.step(filepath.Join(dataDir, "history.db"), i.history)
	} else if !i.step(named, i.history) {
		i.heading(named)
		i.fail(errors.New("there is no such file; correct RTK_DB_PATH or RTK's tracking.database_path"))
	}
	for _, other := range [][3]string{
		{configDir, "pipeline.toml", "RTK's pipelines have to be written anew"},
		{configDir, "pipelines", "RTK's pipelines have to be written anew"},
		{configDir, "plugins", "RTK's plugins are Rust crates, and wtk's are Wasm"},
		{configDir, "llm-proxy", "the proxy's logs and counts stay with RTK"},
		{dataDir, "recall.db", "kept outputs stay with RTK"},
		{dataDir, "tee", "kept outputs stay with RTK"},
		{dataDir, "trusted_filters.json", "trust each project again with `wtk trust`"},
	} {
		i.step(filepath.Join(other[0], other[1]), func(string) error { i.say("not imported", "%s", other[2]); return nil })
	}
	switch {
	case i.found == 0:
		return fmt.Errorf("RTK has no files in %s or %s; if its history is elsewhere, set RTK_DB_PATH", configDir, dataDir)
	case dryRun:
		fmt.Fprintln(out, "This was a dry run: nothing was written.")
	}
	if i.failed > 0 {
		return fmt.Errorf("%s could not be imported; correct what is named above, and import again",
			report.Plural(int64(i.failed), "file"))
	}
	return nil
}

// step imports one file, and reports whether it exists.
func (i *importer) step(path string, do func(path string) error) bool {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return false
	}
	i.heading(path)
	if err := do(path); err != nil {
		i.fail(err)
	}
	return true
}

func (i *importer) heading(path string) {
	i.found++
	fmt.Fprintln(i.out, report.Printable(path))
}

func (i *importer) fail(err error) {
	i.failed++
	i.say("failed", "%v", err)
}

func (i *importer) say(verdict, format string, args ...any) {
	if verdict == imported && i.dryRun {
		verdict = "would import"
	}
	fmt.Fprintf(i.out, "  %-14s %s\n", verdict, report.Printable(fmt.Sprintf(format, args...)))
}

// The verdicts that several steps give.
const (
	imported     = "imported"
	alreadyThere = "already there"
	keptYours    = "kept wtk's"
	noEquivalent = "no equivalent"
)

// readOwn reads one of wtk's files; a missing one is empty.
func readOwn(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

func (i *importer) writeOwn(path string, data []byte) error {
	if i.dryRun {
		return nil
	}
	if err := config.MakeDir(filepath.Dir(path)); err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o600)
}
