package registry

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/hashicorp/go-version"

	"github.com/wtk-project/wtk/internal/tomlfile"
)

// MaxModuleSize is the largest module, in bytes, that is loaded.
const MaxModuleSize = 64 << 20

// A Dir is a registry directory: on disk, or bundled in the wtk binary.
type Dir struct{ FS fs.FS }

// A Plugin is one version of one plugin.
type Plugin struct {
	*Manifest
	FS fs.FS // its folder
}

// Names lists the plugins, sorted. A directory that does not exist has none.
func (d Dir) Names() ([]string, error) { return d.folders(".", validName) }

// Versions lists a plugin's versions, newest first.
func (d Dir) Versions(name string) ([]string, error) {
	versions, err := d.folders(name, validVersion)
	slices.SortFunc(versions, func(a, b string) int {
		return version.Must(version.NewVersion(b)).Compare(version.Must(version.NewVersion(a)))
	})
	return versions, err
}

// Load reads the manifest of one version.
func (d Dir) Load(name, version string) (*Plugin, error) {
	folder, err := fs.Sub(d.FS, path.Join(name, version))
	if err != nil {
		return nil, err
	}
	plugin, err := Open(folder)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s/%s/%w", name, version, err)
	case plugin.Name != name || plugin.Version != version:
		return nil, fmt.Errorf("%s/%s holds the manifest of %s %s; rename the folder",
			name, version, plugin.Name, plugin.Version)
	}
	return plugin, nil
}

// Resolve gives the newest version that meets constraint and runs on the given
// version of wtk. An empty constraint accepts any version.
func (d Dir) Resolve(name, constraint, host string) (*Plugin, error) {
	var wanted version.Constraints
	if constraint != "" {
		var err error
		if wanted, err = version.NewConstraint(constraint); err != nil {
			return nil, fmt.Errorf(`%q is not a version constraint; write one such as "1.2.0" or ">= 1.2, < 2"`,
				constraint)
		}
	}
	versions, err := d.Versions(name)
	faults := []error{err}
	for _, candidate := range versions {
		if wanted != nil && !wanted.Check(version.Must(version.NewVersion(candidate))) {
			continue
		}
		plugin, err := d.Load(name, candidate)
		if err == nil {
			err = plugin.Compatible(host)
		}
		if err == nil {
			return plugin, nil
		}
		faults = append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("no version of %s meets %q; installed: %v", name, constraint, versions)
}

func (d Dir) folders(dir string, valid func(string) bool) ([]string, error) {
	entries, err := fs.ReadDir(d.FS, dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, entry := range entries {
		if !entry.Type().IsRegular() && valid(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// Open reads the plugin whose files are at the top of folder.
func Open(folder fs.FS) (*Plugin, error) {
	data, err := fs.ReadFile(folder, ManifestFile)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", ManifestFile, err)
	}
	manifest, err := ParseManifest(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ManifestFile, err)
	}
	return &Plugin{Manifest: manifest, FS: folder}, nil
}

// Module reads the plugin's payload and checks it against the manifest's digest.
func (p *Plugin) Module() ([]byte, error) {
	payload, err := p.payload()
	if err != nil {
		return nil, err
	}
	if p.SHA256 == "" {
		return nil, fmt.Errorf("the manifest of %s %s has no sha256; `wtk plugin build` writes it", p.Name, p.Version)
	}
	if digest := Digest(payload); digest != p.SHA256 {
		return nil, fmt.Errorf("%s of %s %s has SHA-256 %s and its manifest says %q; build or install it again",
			p.PayloadFile(), p.Name, p.Version, digest, p.SHA256)
	}
	return payload, nil
}

// Sum gives the digest that the manifest should hold for the payload as it is now.
func (p *Plugin) Sum() (string, error) {
	payload, err := p.payload()
	return Digest(payload), err
}

func (p *Plugin) payload() ([]byte, error) {
	file := p.PayloadFile()
	if info, err := fs.Stat(p.FS, file); err == nil && info.Size() > MaxModuleSize {
		return nil, fmt.Errorf("%s of %s is over the limit of %d MiB", file, p.Name, MaxModuleSize>>20)
	}
	payload, err := fs.ReadFile(p.FS, file)
	if err != nil {
		return nil, fmt.Errorf("%s %s has no readable %s; build or install it again: %w", p.Name, p.Version, file, err)
	}
	if p.Kind == KindRules {
		payload = tomlfile.Plain(payload)
	}
	return payload, nil
}

// Digest gives the SHA-256 of data in the form that manifests use.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
