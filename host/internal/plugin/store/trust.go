package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrUntrusted is the error for a project that the user has never trusted.
var ErrUntrusted = errors.New("not trusted")

// TrustedProject returns the project at or above dir if it is trusted, and otherwise
// nil. For one that was trusted and no longer is, the error is a *Lapse.
func TrustedProject(dir string) (*Project, error) {
	// For a user who has never trusted anything, this one look is the whole cost.
	if _, err := os.Stat(recordsDir()); err != nil {
		return nil, nil
	}
	root := findProjectRoot(dir)
	if root == "" {
		return nil, nil
	}
	if _, err := os.Stat(recordStem(root) + recordSuffix); err != nil && len(worktreeRecords(root)) == 0 {
		return nil, nil
	}
	p, err := ReadProject(root)
	if err != nil {
		return nil, &Lapse{Root: root, cause: err, record: record{stem: recordStem(root)}}
	}
	if err := p.Check(); err != nil {
		return nil, err
	}
	return p, nil
}

// CheckTrust returns why the project at or above dir is ignored, or nil if it is trusted or there is none.
func CheckTrust(dir string) error {
	project, err := FindProject(dir)
	if project == nil {
		return err
	}
	return project.Check()
}

// Check returns nil if the files are trusted as they are, here or in another worktree
// of the repository. Otherwise the error is a *Lapse, or wraps ErrUntrusted.
func (p *Project) Check() error {
	if len(p.Files) == 0 {
		return nil
	}
	digests := p.digests()
	own, err := readRecord(recordStem(p.Root))
	if err == nil && len(differing(own.Files, digests)) == 0 {
		return nil
	}
	records := worktreeRecords(p.Root)
	switch {
	case err == nil:
		records = slices.Insert(records, 0, own)
	case !errors.Is(err, fs.ErrNotExist):
		return &Lapse{Root: p.Root, cause: err, record: own}
	case len(records) == 0:
		return fmt.Errorf("the project %s is %w, %s", p.Root, ErrUntrusted, ignoredUntilTrusted)
	}
	closest := slices.MinFunc(records, func(a, b record) int {
		return len(differing(a.Files, digests)) - len(differing(b.Files, digests))
	})
	if changed := differing(closest.Files, digests); len(changed) > 0 {
		return &Lapse{Root: p.Root, Changed: changed, record: closest, digests: digests}
	}
	return nil
}

const ignoredUntilTrusted = "so its plugins and filters are ignored; review them with `wtk trust`"

// differing returns the names whose digests differ or that only one side has, sorted.
func differing(a, b map[string]string) []string {
	var names []string
	for name, digest := range a {
		if b[name] != digest {
			names = append(names, name)
		}
	}
	for name := range b {
		if _, known := a[name]; !known {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Grant trusts the files as they were read.
func (p *Project) Grant() error { return writeRecord(p) }

// RevokeTrust forgets the nearest trusted folder at or above dir, which need not exist
// any more, in every worktree. It returns that folder, or "" if there is none.
func RevokeTrust(dir string) (string, error) {
	root, err := realPath(dir)
	if err != nil {
		if root, err = filepath.Abs(dir); err != nil {
			return "", err
		}
	}
	limit := findProjectRoot(dir) // a project further up is not the one meant
	for {
		if revoked, err := revoke(root); revoked || err != nil {
			return root, err
		}
		if root == limit || root == filepath.Dir(root) {
			return "", nil
		}
		root = filepath.Dir(root)
	}
}

func revoke(root string) (revoked bool, err error) {
	for _, r := range append(worktreeRecords(root), record{stem: recordStem(root)}) {
		removed, fault := removeRecord(r.stem)
		revoked, err = revoked || removed, errors.Join(err, fault)
	}
	return revoked, err
}

// A TrustEntry is a project that has been trusted.
type TrustEntry struct {
	Root  string
	State string // "trusted", "changed" or "gone"
}

// ListTrusted returns the projects that have been trusted, sorted, and an error for any damaged record.
func ListTrusted() ([]TrustEntry, error) {
	records, err := allRecords()
	var entries []TrustEntry
	for _, r := range records {
		entry := TrustEntry{r.Root, "trusted"}
		if project, err := ReadProject(r.Root); err != nil || project.Check() != nil {
			entry.State = "changed"
		} else if len(project.Files) == 0 {
			entry.State = "gone"
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(a, b TrustEntry) int { return strings.Compare(a.Root, b.Root) })
	return entries, err
}
