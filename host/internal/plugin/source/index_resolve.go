package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/wtk-project/wtk/host/internal/plugin/edition"
	"github.com/wtk-project/wtk/registry"
)

// Latest stands for no constraint, and so drops a stored one.
const Latest = "latest"

// StoredConstraint returns a typed constraint as it is kept for later updates.
func StoredConstraint(typed string) string {
	if typed = strings.TrimSpace(typed); strings.EqualFold(typed, Latest) {
		return ""
	}
	return typed
}

// Meets reports whether a version is within constraint, where "" allows any.
func Meets(text, constraint string) bool {
	wanted, constraintErr := version.NewConstraint(constraint)
	have, versionErr := version.NewVersion(text)
	return constraint == "" || constraintErr == nil && versionErr == nil && wanted.Check(have)
}

// Find returns the entry of one version, withdrawn or not, or nil.
func (x *Index) Find(name, version string) *IndexEntry {
	wanted := func(e IndexEntry) bool { return e.Name == name && e.Version == version }
	if at := slices.IndexFunc(x.Plugins, wanted); at >= 0 {
		return &x.Plugins[at]
	}
	return nil
}

// versionsOf returns a plugin's entries, the newest first.
func (x *Index) versionsOf(name string) []IndexEntry {
	return slices.DeleteFunc(slices.Clone(x.Plugins), func(e IndexEntry) bool { return e.Name != name })
}

// Resolve returns the newest version that meets constraint, runs on this wtk and is not
// withdrawn. With no constraint that is a release; a prerelease must be asked for.
func (x *Index) Resolve(name, constraint string) (IndexEntry, error) {
	constraint = cmp.Or(constraint, ">= 0.0.0")
	wanted, err := version.NewConstraint(constraint)
	if err != nil {
		const examples = `"1.2.0", "~> 1.2" or ">= 1.2, < 2"`
		return IndexEntry{}, fmt.Errorf("%q is not a version constraint; write one such as %s", constraint, examples)
	}
	var listed []string
	var firstRefusal error
	for _, e := range x.versionsOf(name) {
		if listed = append(listed, e.Version); !wanted.Check(e.version()) {
			continue
		}
		err := e.checkUsable()
		if err == nil {
			return e, nil
		}
		firstRefusal = cmp.Or(firstRefusal, err)
	}
	switch {
	case listed == nil:
		return IndexEntry{}, ErrUnlisted
	case firstRefusal != nil:
		return IndexEntry{}, firstRefusal
	}
	return IndexEntry{}, fmt.Errorf("no version meets %q; the index has %s", constraint, strings.Join(listed, ", "))
}

func (e IndexEntry) checkUsable() error {
	if e.Withdrawn != "" {
		return fmt.Errorf("%s %s was withdrawn by its publisher: %q; choose another version",
			e.Name, e.Version, e.Withdrawn)
	}
	return (&registry.Manifest{Name: e.Name, Version: e.Version, ABI: e.ABI, Host: e.Host}).Compatible(edition.Version)
}

// Search returns the newest version, withdrawn ones aside, of each plugin whose
// name, description or programs hold every word.
func (x *Index) Search(words []string) []IndexEntry {
	offered := slices.DeleteFunc(slices.Clone(x.Plugins), func(e IndexEntry) bool { return e.Withdrawn != "" })
	newest := slices.CompactFunc(offered, func(a, b IndexEntry) bool { return a.Name == b.Name })
	return slices.DeleteFunc(newest, func(e IndexEntry) bool {
		text := strings.ToLower(strings.Join(append([]string{e.Name, e.Description}, e.Programs...), " "))
		return slices.ContainsFunc(words, func(word string) bool {
			return !strings.Contains(text, strings.ToLower(word))
		})
	})
}
