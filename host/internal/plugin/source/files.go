package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/registry"
)

// The limits of a package: its bytes, packed or expanded, and its files.
const (
	MaxPackageSize = 128 << 20
	maxFiles       = 10_000
)

var (
	errTooLarge = errors.New("it expands past the limit of 128 MiB; leave out what the plugin does not need")
	errTooMany  = errors.New("it has over the limit of 10,000 files; leave out what the plugin does not need")
)

// Files is a package: contents by slash-separated path.
type Files map[string][]byte

// belongs reports whether a file or folder is part of a package.
func belongs(name string) bool {
	top, _, inside := strings.Cut(name, "/")
	if strings.Contains(name, "/.") {
		return false
	}
	return top == cases.Dir || !inside && (strings.HasPrefix(name, "LICENSE") ||
		slices.Contains([]string{registry.ManifestFile, registry.ModuleFile, registry.RulesFile, "README.md",
			"NOTICE"}, name))
}

// FromFolder reads the package whose files are at the top of folder.
func FromFolder(folder fs.FS) (Files, error) {
	files, size := Files{}, int64(0)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && !belongs(name+"/"):
			return fs.SkipDir
		case entry.IsDir() || !belongs(name):
			return nil
		}
		if info, err := fs.Stat(folder, name); err == nil {
			if !info.Mode().IsRegular() {
				return fmt.Errorf("%q is not a plain file; replace it with one", name)
			}
			if size += info.Size(); size > MaxPackageSize {
				return errTooLarge
			}
		}
		if len(files) == maxFiles {
			return errTooMany
		}
		files[name], err = fs.ReadFile(folder, name)
		return err
	})
	return files, err
}

// Manifest parses the package's manifest.
func (f Files) Manifest() (*registry.Manifest, error) {
	data, ok := f[registry.ManifestFile]
	if !ok {
		return nil, fmt.Errorf("it has no %s at its top; name the plugin's own folder", registry.ManifestFile)
	}
	manifest, err := registry.ParseManifest(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", registry.ManifestFile, err)
	}
	return manifest, nil
}

// WriteInto puts the files in an empty folder, owner-only.
func (f Files) WriteInto(folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for name, data := range f {
		if err := writeFile(root, name, data); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(root *os.Root, name string, data []byte) error {
	if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err == nil && !strings.Contains(name, "/") {
		err = file.Sync() // what a command needs must outlast a power cut; cases need not
	}
	return errors.Join(err, file.Close())
}
