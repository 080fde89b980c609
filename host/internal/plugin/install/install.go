// Package install checks packages and changes which plugins the user and a
// project have. No failure or kill leaves a plugin half changed.
package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/plugin/edition"
	"github.com/wtk-project/wtk/host/internal/plugin/source"
	"github.com/wtk-project/wtk/host/internal/plugin/store"
	"github.com/wtk-project/wtk/host/internal/sandbox"
	"github.com/wtk-project/wtk/registry"
)

// An Installer holds the store's lock for the length of one command.
type Installer struct {
	source.Fetcher
	Store   *store.Writer
	Catalog *catalog.Catalog
	Policy  edition.LicencePolicy
	Worker  *sandbox.Client
}

// An Outcome is what was done about one plugin.
type Outcome struct {
	Name, Version string
	Previous      string // the version that was in use, store.Bundled, or ""
	Cases         int    // how many passed; 0 if nothing had to be installed
	Note          string // why nothing had to be
}

// Install fetches and checks a plugin, and makes it the user's version in use.
func (in *Installer) Install(from source.Source) (Outcome, error) {
	fetched, err := in.Fetch(from)
	if err != nil {
		return Outcome{}, err
	}
	return in.install(fetched)
}

func (in *Installer) install(fetched source.Package) (Outcome, error) {
	staged, done, err := in.stage(fetched.Files)
	if err != nil {
		return done, err
	}
	state, err := in.state(done.Name)
	if err != nil {
		return done, err
	}
	done.Previous = state.Version
	// Without a state the newest folder is in use, which must not change before the switch.
	if state.Version != "" {
		err = in.Store.SetState(done.Name, state)
	}
	if err == nil {
		err = in.Store.Add(staged, done.Name, done.Version, store.Receipt{Source: fetched.Source.String(), ManifestSHA256: digestOf(fetched.Files)})
	}
	if err == nil {
		err = in.switchTo(done.Name, state, done.Version)
	}
	return done, err
}

// state reads a name's state, and spells out the version that it leaves implied.
func (in *Installer) state(name string) (store.State, error) {
	state, err := store.StateOf(name)
	if err != nil {
		return state, fmt.Errorf("%w; `wtk plugin remove %s` starts afresh", err, name)
	}
	if state.Version == "" {
		if plugin, _, _ := store.InUse(name, state); plugin != nil {
			state.Version = plugin.Version
		} else if in.isBundled(name) {
			state.Version = store.Bundled
		}
	}
	return state, nil
}

func (in *Installer) switchTo(name string, state store.State, version string) error {
	if state.Version != version {
		state.Version, state.Previous = version, state.Version
	}
	return in.Store.SetState(name, state)
}

// stage writes a package where no reader looks, and checks it there.
func (in *Installer) stage(files source.Files) (folder string, done Outcome, err error) {
	manifest, err := files.Manifest()
	if err == nil {
		err = in.admits(manifest)
	}
	if err != nil {
		return "", done, err
	}
	if folder, err = in.Store.Stage(); err == nil {
		err = files.WriteInto(folder)
	}
	if err != nil {
		return "", done, err
	}
	passed, err := in.try(folder)
	return folder, Outcome{Name: manifest.Name, Version: manifest.Version, Cases: passed}, err
}

func (in *Installer) admits(manifest *registry.Manifest) error {
	if err := manifest.Compatible(edition.Version); err != nil {
		return err
	}
	if err := cmp.Or(edition.ValidateLicence(manifest.License), in.Policy.Check(manifest.License)); err != nil {
		return fmt.Errorf("%s %s is refused: %w", manifest.Name, manifest.Version, err)
	}
	return nil
}

// try compiles the plugin in folder, which fills the cache, and runs its cases.
func (in *Installer) try(folder string) (passed int, err error) {
	plugin, err := in.Catalog.Open(folder)
	if err == nil {
		_, err = plugin.Module()
	}
	if err != nil {
		return 0, err
	}
	label := plugin.Name + " " + plugin.Version
	in.Status("Compiling "+label, "")
	if fault := in.Worker.Load(plugin.Ref()); fault != nil {
		return 0, fmt.Errorf("%s is refused: %w", label, fault)
	}
	in.Status("Running the cases of "+label, "")
	report, err := TestPlugin(in.Worker, plugin)
	if err = cmp.Or(err, report.Err()); err != nil {
		return 0, fmt.Errorf("%s is refused: %w", label, err)
	}
	return report.Count(), nil
}

func digestOf(files source.Files) string { return store.ManifestDigest(files[registry.ManifestFile]) }

// Update installs what a plugin's source holds now. For an index that is the
// newest version that meets constraint.
func (in *Installer) Update(name, constraint string) (Outcome, error) {
	state, err := in.installedState(name)
	if err != nil {
		return Outcome{}, err
	}
	current := Outcome{Name: name, Version: state.Version, Note: "comes with wtk, and is updated with it"}
	if state.Version == store.Bundled {
		return current, nil
	}
	receipt, err := store.ReceiptIn(store.Folder(name, state.Version))
	if current.Note = "was copied in by hand, so it has no source"; err != nil || receipt.Source == "" {
		return current, err
	}
	from, err := source.Parse(receipt.Source, "")
	if err != nil {
		return current, err
	}
	fetched, note, err := in.newer(from, current, constraint, receipt.ManifestSHA256)
	if current.Note = note; err != nil || note != "" {
		return current, err
	}
	return in.install(fetched)
}

// newer fetches what should replace the current version, or says why nothing should.
func (in *Installer) newer(from source.Source, current Outcome, constraint, digest string) (fetched source.Package, note string, err error) {
	const upToDate = "is up to date"
	switch {
	case from.Kind == source.Indexed:
		from.Name, from.Constraint = current.Name, constraint
		_, entry, err := in.Lookup(from)
		if err != nil || entry.Version == current.Version || constraint == "" && !entry.NewerThan(current.Version) {
			return fetched, upToDate, err
		}
	case constraint != "":
		return fetched, "", errors.New("it is not from an index, so it has no versions to choose from; leave the constraint out")
	case from.Kind == source.URL:
		return fetched, "is fixed by its URL's digest; install another URL to change it", nil
	case from.Kind == source.Path:
		if _, err := os.Stat(from.Place); err != nil {
			return fetched, "came from " + from.Place + ", which is gone", nil
		}
	}
	if fetched, err = in.Fetch(from); err != nil || digestOf(fetched.Files) == digest {
		return fetched, upToDate, err
	}
	manifest, err := fetched.Manifest()
	if err == nil && manifest.Name != current.Name {
		err = fmt.Errorf("%s now holds the plugin %s; install that by itself if you want it", from, manifest.Name)
	}
	return fetched, "", err
}
