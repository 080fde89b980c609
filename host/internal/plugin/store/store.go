// Package store keeps on disk which plugins are wanted: the user's, with their
// versions side by side; those that a project's lock file pins; and the project
// files that the user trusts. Readers take no lock, and every change is a rename.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/plugin/edition"
	"github.com/wtk-project/wtk/internal/tomlfile"
	"github.com/wtk-project/wtk/registry"
)

// The newest versions of the formats. A receipt of version 1 has no constraint.
const (
	stateSchema   = 1
	receiptSchema = 2
)

const (
	stateFile   = "state.toml"
	receiptFile = "receipt.toml"
	// replacedDir is a registry directory that holds a version while another build takes its place.
	replacedDir = ".replaced"
)

// Bundled stands in a State for the copy that is built into wtk.
const Bundled = "bundled"

// Dir is the registry directory of the user's own plugins.
func Dir() string { return config.JoinDir(config.DataDir(), config.PluginsFolder) }

// Registry reads Dir.
func Registry() registry.Dir { return registry.Dir{FS: os.DirFS(Dir())} }

// Folder is where a version of one of the user's plugins is kept.
func Folder(name, version string) string { return config.JoinDir(Dir(), name, version) }

// PinnedFolder is where the package with this manifest digest is kept for projects.
func PinnedFolder(digest string) string {
	return config.JoinDir(config.DataDir(), config.PinnedFolder, digest)
}

// A State is the user's choices about one plugin name.
type State struct {
	Schema   int    `toml:"schema"`
	Version  string `toml:"version,omitempty"` // in use; "" means the newest that fits
	Previous string `toml:"previous,omitempty"`
	Disabled bool   `toml:"disabled,omitempty"`
}

// StateOf reads a name's state. A plugin that was copied in by hand has the zero one.
func StateOf(name string) (state State, err error) {
	err = read(config.JoinDir(Dir(), name, stateFile), &state, &state.Schema, stateSchema)
	return state, err
}

// A Receipt says how a version was installed. It lies in the version's folder.
type Receipt struct {
	Schema         int    `toml:"schema"`
	Source         string `toml:"source"`
	Constraint     string `toml:"constraint,omitempty"` // on the versions that an update may choose from an index
	ManifestSHA256 string `toml:"manifest_sha256"`
}

// ReceiptIn reads the receipt in a version's folder; the zero one if it has none.
func ReceiptIn(folder string) (receipt Receipt, err error) {
	err = read(filepath.Join(folder, receiptFile), &receipt, &receipt.Schema, receiptSchema)
	return receipt, err
}

// ManifestDigest identifies a package: its manifest holds the digest of its payload.
func ManifestDigest(manifest []byte) string { return registry.Digest(tomlfile.Plain(manifest)) }

func read(path string, into any, schema *int, newest int) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = tomlfile.DecodeVersioned(data, into, schema, newest)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// InUse gives the version that state selects and the registry directory that
// holds it, or nil if it selects none of the user's.
func InUse(name string, state State) (plugin *registry.Plugin, dir string, err error) {
	switch state.Version {
	case Bundled:
		return nil, "", nil
	case "":
		if versions, err := Registry().Versions(name); len(versions) == 0 {
			return nil, "", err
		}
		plugin, err = Registry().Resolve(name, "", edition.Version)
		return plugin, Dir(), err
	}
	plugin, err = Registry().Load(name, state.Version)
	if errors.Is(err, fs.ErrNotExist) {
		replaced := filepath.Join(Dir(), replacedDir)
		if old, err := (registry.Dir{FS: os.DirFS(replaced)}).Load(name, state.Version); err == nil {
			return old, replaced, nil
		}
	}
	return plugin, Dir(), err
}
