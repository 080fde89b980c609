package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/wtk-project/wtk/host/internal/plugin/edition"
	"github.com/wtk-project/wtk/internal/tomlfile"
	"github.com/wtk-project/wtk/registry"
)

const (
	schema        = 1
	listFile      = "index.json"
	signatureFile = listFile + ".minisig"
	maxListSize   = 16 << 20
)

// ErrUnlisted is the error for a name that an index does not have.
var ErrUnlisted = errors.New("no index lists a plugin of that name; see `wtk plugin search`")

// An Index is the list of what one place offers.
type Index struct {
	Schema  int          `json:"schema"`
	Plugins []IndexEntry `json:"plugins"` // by name, and the newest first

	Place string `json:"-"`
}

// An IndexEntry is one version of one plugin.
type IndexEntry struct {
	Name        string   `json:"name"`
	Version     string   `json:"version"`
	Description string   `json:"description"`
	License     string   `json:"license"`
	ABI         int      `json:"abi"`
	Host        string   `json:"host"`
	Programs    []string `json:"programs"`
	File        string   `json:"file"`   // the archive, from the index's folder
	SHA256      string   `json:"sha256"` // of the archive
}

// NormalIndexPlace gives the one spelling of an index's place.
func NormalIndexPlace(place string) string {
	if IsURL(place) {
		return strings.TrimRight(strings.TrimSuffix(place, "/"+listFile), "/")
	}
	if filepath.Base(place) == listFile {
		place = filepath.Dir(place)
	}
	if full, err := filepath.Abs(place); err == nil {
		return full
	}
	return place
}

// OpenIndex reads the index at a web address or folder. Unless key is "", the index
// must be signed with it.
func OpenIndex(place, key string) (*Index, error) {
	x := &Index{Place: NormalIndexPlace(place)}
	list, err := download(x.Locate(listFile), maxListSize, nil)
	if err == nil && key != "" {
		err = x.verify(list, key)
	}
	if err == nil {
		err = x.parse(list)
	}
	if err != nil {
		return nil, fmt.Errorf("the index %s: %w", x.Place, err)
	}
	return x, nil
}

// parse ignores unknown fields, so that a later wtk can add some.
func (x *Index) parse(list []byte) error {
	err := json.Unmarshal(tomlfile.Plain(list), x)
	switch {
	case x.Schema > schema:
		return fmt.Errorf("it has schema %d and this wtk reads up to %d; upgrade wtk", x.Schema, schema)
	case err != nil || x.Schema != schema:
		return fmt.Errorf("%s is not a plugin index; `wtk plugin index` makes one", listFile)
	}
	for _, e := range x.Plugins {
		if _, err := version.NewSemver(e.Version); err != nil || !filepath.IsLocal(e.File) || len(e.SHA256) != 64 {
			return fmt.Errorf("its entry for %q %q is damaged; `wtk plugin index` makes it again", e.Name, e.Version)
		}
	}
	x.sort()
	return nil
}

func (x *Index) sort() {
	slices.SortStableFunc(x.Plugins, func(a, b IndexEntry) int {
		if a.Name != b.Name {
			return strings.Compare(a.Name, b.Name)
		}
		return b.version().Compare(a.version())
	})
}

func (e IndexEntry) version() *version.Version { return version.Must(version.NewVersion(e.Version)) }

// NewerThan reports whether the entry is a later version than the one given.
func (e IndexEntry) NewerThan(other string) bool {
	have, err := version.NewVersion(other)
	return err != nil || e.version().GreaterThan(have)
}

// Locate gives the address or path of one of the index's files.
func (x *Index) Locate(file string) string {
	if IsURL(x.Place) {
		return x.Place + "/" + (&url.URL{Path: file}).EscapedPath()
	}
	return filepath.Join(x.Place, filepath.FromSlash(file))
}

// Resolve gives the newest version that meets constraint and runs on this wtk.
// With no constraint that is the newest release; a prerelease must be asked for.
func (x *Index) Resolve(name, constraint string) (IndexEntry, error) {
	if constraint == "" {
		constraint = ">= 0.0.0"
	}
	wanted, err := version.NewConstraint(constraint)
	if err != nil {
		return IndexEntry{}, fmt.Errorf(`%q is not a version constraint; write one such as "1.2.0", "~> 1.2" or ">= 1.2, < 2"`, constraint)
	}
	var listed []string
	var unfit error
	for _, e := range x.Plugins {
		if e.Name != name {
			continue
		}
		if listed = append(listed, e.Version); !wanted.Check(e.version()) {
			continue
		}
		err := (&registry.Manifest{Name: e.Name, Version: e.Version, ABI: e.ABI, Host: e.Host}).Compatible(edition.Version)
		if err == nil {
			return e, nil
		} else if unfit == nil {
			unfit = err
		}
	}
	switch {
	case listed == nil:
		return IndexEntry{}, ErrUnlisted
	case unfit != nil:
		return IndexEntry{}, unfit
	}
	return IndexEntry{}, fmt.Errorf("no version meets %q; the index has %s", constraint, strings.Join(listed, ", "))
}

// Search gives the newest version of each plugin whose name, description or programs hold every word.
func (x *Index) Search(words []string) []IndexEntry {
	newest := slices.CompactFunc(slices.Clone(x.Plugins), func(a, b IndexEntry) bool { return a.Name == b.Name })
	return slices.DeleteFunc(newest, func(e IndexEntry) bool {
		text := strings.ToLower(strings.Join(append([]string{e.Name, e.Description}, e.Programs...), " "))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, strings.ToLower(word)) })
	})
}
