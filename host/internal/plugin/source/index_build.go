package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"aead.dev/minisign"

	"github.com/wtk-project/wtk/internal/atomicfile"
	"github.com/wtk-project/wtk/internal/bundle"
	"github.com/wtk-project/wtk/registry"
)

// BuildIndex lists the archives in and under folder, and signs the list unless key is nil.
func BuildIndex(folder string, key *minisign.PrivateKey) (*Index, error) {
	x := &Index{Schema: schema, Place: NormalIndexPlace(folder)}
	if _, err := os.Stat(x.Locate(signatureFile)); err == nil && key == nil {
		return nil, fmt.Errorf("the index is signed; give the key with --sign, or delete %s", x.Locate(signatureFile))
	}
	if _, err := os.Stat(folder); err != nil {
		return nil, err
	}
	err := fs.WalkDir(os.DirFS(x.Place), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(name, ArchiveSuffix) {
			if err = x.add(name); err != nil {
				return fmt.Errorf("%s: %w", filepath.Join(folder, name), err)
			}
		}
		return err
	})
	if err == nil && len(x.Plugins) == 0 {
		err = fmt.Errorf("%s holds no %s archive; `wtk plugin pack -o` puts one there", folder, ArchiveSuffix)
	}
	if err != nil {
		return nil, err
	}
	x.sort()
	list, err := json.MarshalIndent(x, "", "  ")
	if list = append(list, '\n'); err == nil {
		err = atomicfile.Write(x.Locate(listFile), list, 0o644)
	}
	if err == nil && key != nil {
		err = atomicfile.Write(x.Locate(signatureFile), minisign.Sign(*key, list), 0o644)
	}
	return x, err
}

func (x *Index) add(file string) error {
	archive, err := download(x.Locate(file), MaxPackageSize, nil)
	if err != nil {
		return err
	}
	files, err := FromArchive(archive)
	if err != nil {
		return err
	}
	m, err := files.Manifest()
	if err != nil {
		return err
	}
	for _, e := range x.Plugins {
		if e.Name == m.Name && e.Version == m.Version {
			return errors.New("it holds the same version as " + e.File + "; remove one")
		}
	}
	x.Plugins = append(x.Plugins, IndexEntry{
		Name: m.Name, Version: m.Version, Description: m.Description, License: m.License, ABI: m.ABI, Host: m.Host,
		Programs: append([]string{}, bundle.Programs(m)...), File: file, SHA256: registry.Digest(archive),
	})
	return nil
}
