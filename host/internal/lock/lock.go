// Package lock reads and edits the file in which a project pins its plugins.
package lock

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/internal/tomlfile"
	"github.com/wtk-project/wtk/registry"
)

// File is the lock file's path in a project.
const File = ".wtk/plugins.lock"

// schema is the version of the format.
const schema = 1

// An Entry pins one plugin.
type Entry struct {
	Name           string `toml:"name"`
	Version        string `toml:"version"`
	Source         string `toml:"source"`
	Commit         string `toml:"commit"` // for a git source
	SHA256         string `toml:"sha256"` // of the payload
	ManifestSHA256 string `toml:"manifest_sha256"`
}

// Parse decodes a lock file. No file, given as nil, pins nothing.
func Parse(data []byte) ([]Entry, error) {
	if data == nil {
		return nil, nil
	}
	var file struct {
		Schema  int     `toml:"schema"`
		Plugins []Entry `toml:"plugin"`
	}
	if err := tomlfile.DecodeVersioned(data, &file, &file.Schema, schema); err != nil {
		return nil, fmt.Errorf("%s: %w", File, err)
	}
	if file.Schema != schema {
		return nil, fmt.Errorf("%s: schema is missing; add `schema = %d` at the top", File, schema)
	}
	for i := range file.Plugins {
		e := &file.Plugins[i]
		e.SHA256, e.ManifestSHA256 = strings.ToLower(e.SHA256), strings.ToLower(e.ManifestSHA256)
		switch {
		case e.Name == "" || e.Version == "" || e.Source == "" || !isDigest(e.SHA256) || !isDigest(e.ManifestSHA256):
			return nil, fmt.Errorf("%s: [[plugin]] number %d needs a name, version, source, sha256 and manifest_sha256; delete it and run `wtk plugin install --project`", File, i+1)
		case Find(file.Plugins, e.Name) < i:
			return nil, fmt.Errorf("%s pins %q twice; delete one", File, e.Name)
		}
	}
	return file.Plugins, nil
}

// Find gives the position of the named entry, or -1.
func Find(entries []Entry, name string) int {
	return slices.IndexFunc(entries, func(e Entry) bool { return e.Name == name })
}

func isDigest(text string) bool {
	_, err := hex.DecodeString(text)
	return err == nil && len(text) == 64
}

// Check says how a package, given by its manifest and that file's digest, differs from the pin.
func (e Entry) Check(manifest *registry.Manifest, digest string) error {
	found := Entry{Name: manifest.Name, Version: manifest.Version, Source: e.Source, Commit: e.Commit, SHA256: manifest.SHA256, ManifestSHA256: digest}
	for i, field := range found.fields() {
		if pinned := e.fields()[i][1]; pinned != field[1] {
			return fmt.Errorf("%s pins %q with %s %q, and the package has %q; if that is meant, run `wtk plugin update --project`", File, e.Name, field[0], pinned, field[1])
		}
	}
	return nil
}
