package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/internal/atomicfile"
	"github.com/wtk-project/wtk/registry"
)

// trustSchema is the newest version of a record's format. Version 1 has no locations.
const trustSchema = 2

// The files that are kept about one project share a name and differ in these endings.
const (
	recordSuffix = ".json"
	textsSuffix  = ".texts"    // the trusted files themselves, for showing what has changed
	noticeSuffix = ".notified" // the user has been told of one lapse
)

// A record lists the files that the user trusted in one project.
type record struct {
	Schema    int               `json:"schema"`
	Root      string            `json:"root"`
	Locations []location        `json:"locations,omitempty"` // they outlast a worktree that is removed
	Files     map[string]string `json:"files"`               // SHA-256 by path

	stem string // the record's own path, without recordSuffix
}

func recordsDir() string { return config.JoinDir(config.DataDir(), config.TrustFolder) }

func recordStem(root string) string {
	return config.JoinDir(recordsDir(), registry.Digest([]byte(root))[:32])
}

func readRecord(stem string) (record, error) {
	r := record{stem: stem}
	data, err := os.ReadFile(stem + recordSuffix)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(data, &r); err != nil || r.Schema < 1 || r.Schema > trustSchema {
		return r, fmt.Errorf("%s is damaged or from a newer wtk; run `wtk trust` again", stem+recordSuffix)
	}
	return r, nil
}

// allRecords returns those that can be read, and an error for the others.
func allRecords() ([]record, error) {
	entries, _ := os.ReadDir(recordsDir())
	var records []record
	var faults []error
	for _, entry := range entries {
		name, isRecord := strings.CutSuffix(entry.Name(), recordSuffix)
		if !isRecord {
			continue
		}
		if r, err := readRecord(filepath.Join(recordsDir(), name)); err != nil {
			faults = append(faults, err)
		} else {
			records = append(records, r)
		}
	}
	return records, errors.Join(faults...)
}

// worktreeRecords returns the records of the same folder as root in the other worktrees of its repository.
func worktreeRecords(root string) []record {
	here := locations(root, false)
	if len(here) == 0 {
		return nil
	}
	records, _ := allRecords() // a damaged one is reported in its own project
	return slices.DeleteFunc(records, func(r record) bool {
		if r.Schema == 1 {
			r.Locations = locations(r.Root, true)
		}
		shared := slices.ContainsFunc(r.Locations, func(l location) bool { return slices.Contains(here, l) })
		return !shared || r.stem == recordStem(root)
	})
}

func writeRecord(p *Project) error {
	if err := config.MakeDir(recordsDir()); err != nil {
		return err
	}
	stem := recordStem(p.Root)
	if err := writeJSON(stem+textsSuffix, p.Files); err != nil {
		return err
	}
	removeNotices(stem)
	r := record{Schema: trustSchema, Root: p.Root, Locations: locations(p.Root, true), Files: p.digests()}
	return writeJSON(stem+recordSuffix, r)
}

func writeJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(data, '\n'), 0o600)
}

// texts returns the files as they were trusted, as far as they were kept.
func (r record) texts() map[string][]byte {
	var texts map[string][]byte
	if data, err := os.ReadFile(r.stem + textsSuffix); err != nil || json.Unmarshal(data, &texts) != nil {
		return nil
	}
	for name, text := range texts {
		if registry.Digest(text) != r.Files[name] {
			delete(texts, name)
		}
	}
	return texts
}

// removeRecord deletes all that is kept under stem, and reports whether there was a record.
func removeRecord(stem string) (bool, error) {
	err := os.Remove(stem + recordSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	_ = os.Remove(stem + textsSuffix) // a record of version 1 has none
	removeNotices(stem)
	return true, err
}

func removeNotices(stem string) {
	names, _ := fs.Glob(os.DirFS(recordsDir()), filepath.Base(stem)+"-*"+noticeSuffix)
	for _, name := range names {
		_ = os.Remove(filepath.Join(recordsDir(), name))
	}
}
