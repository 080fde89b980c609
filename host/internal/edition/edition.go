// Package edition says which build of wtk is running and what it bundles.
package edition

import (
	"io/fs"

	"github.com/wtk-project/wtk/internal/bundle"
)

// Version is wtk's version, which manifests' host constraints are checked against.
const Version = "1.0.0"

// An Edition is a build of wtk.
type Edition struct {
	Name    string // "full" or "oss"
	Bundles []bundle.FS
}

// New describes the build that embeds these bundles.
func New(name string, bundles []fs.FS) Edition {
	e := Edition{Name: name}
	for _, files := range bundles {
		e.Bundles = append(e.Bundles, bundle.FS{FS: files})
	}
	return e
}
