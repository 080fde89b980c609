package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/internal/atomicfile"
	"github.com/wtk-project/wtk/registry"
)

// trustSchema is the version of a record's format.
const trustSchema = 1

// A record is the user's word on one project.
type record struct {
	Schema int               `json:"schema"`
	Root   string            `json:"root"`
	Files  map[string]string `json:"files"` // SHA-256 by path
}

// ErrUntrusted is the error for a project that the user has not accepted at all.
var ErrUntrusted = errors.New("not trusted")

func recordsDir() string { return config.JoinDir(config.DataDir(), config.TrustFolder) }

func recordPath(root string) string {
	return config.JoinDir(recordsDir(), registry.Digest([]byte(root))[:32]+".json")
}

// TrustedProject gives the project at or above dir if it is trusted, and otherwise nil.
// The error is for one that was trusted and no longer is.
func TrustedProject(dir string) (*Project, error) {
	// For a user who has never trusted anything, this one look is the whole cost.
	if _, err := os.Stat(recordsDir()); err != nil {
		return nil, nil
	}
	root := nearest(dir, config.ProjectFolder, config.RTKProjectFolder)
	if _, err := os.Stat(recordPath(root)); root == "" || err != nil {
		return nil, nil
	}
	p, err := ReadProject(root)
	if err == nil {
		err = p.Check()
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

// Check says why the project's files are not in force, or gives nil.
func (p *Project) Check() error {
	if len(p.Files) == 0 {
		return nil
	}
	trusted, err := readRecord(recordPath(p.Root))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the project %s is %w, so its plugins and filters are ignored; review them with `wtk trust`", p.Root, ErrUntrusted)
	} else if err != nil {
		return err
	}
	if changed := differing(trusted.Files, p.digests()); len(changed) > 0 {
		return fmt.Errorf("%q changed since %s was trusted, so its plugins and filters are ignored; review them with `wtk trust`", changed[0], p.Root)
	}
	return nil
}

func differing(a, b map[string]string) []string {
	names := slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))))
	return slices.DeleteFunc(names, func(name string) bool { return a[name] == b[name] })
}

func readRecord(path string) (r record, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(data, &r); err != nil || r.Schema != trustSchema {
		return r, fmt.Errorf("%s is damaged or from a newer wtk; run `wtk trust` again", path)
	}
	return r, nil
}

// Grant trusts the files as they were read.
func (p *Project) Grant() error {
	data, err := json.MarshalIndent(record{trustSchema, p.Root, p.digests()}, "", "  ")
	if err == nil {
		err = config.MakeDir(recordsDir())
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(recordPath(p.Root), append(data, '\n'), 0o600)
}

// RevokeTrust forgets the nearest trusted folder at or above dir, which need not
// exist any more. It gives that folder, or "" if there is none.
func RevokeTrust(dir string) (string, error) {
	root, err := resolve(dir)
	if err != nil {
		if root, err = filepath.Abs(dir); err != nil {
			return "", err
		}
	}
	limit := nearest(dir, config.ProjectFolder, config.RTKProjectFolder) // a project further up is not the one meant
	for below := ""; root != below && below != limit || below == ""; below, root = root, filepath.Dir(root) {
		if err := os.Remove(recordPath(root)); !errors.Is(err, fs.ErrNotExist) {
			return root, err
		}
	}
	return "", nil
}

// TrustedRoots lists the projects that have been trusted, sorted.
func TrustedRoots() ([]string, error) {
	entries, _ := os.ReadDir(recordsDir())
	var roots []string
	var faults []error
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".json") {
			continue
		}
		if r, err := readRecord(filepath.Join(recordsDir(), entry.Name())); err != nil {
			faults = append(faults, err)
		} else {
			roots = append(roots, r.Root)
		}
	}
	slices.Sort(roots)
	return roots, errors.Join(faults...)
}
