package install

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/plugin/source"
	"github.com/wtk-project/wtk/host/internal/plugin/store"
	"github.com/wtk-project/wtk/internal/atomicfile"
)

// A Project changes the plugins that the lock file under Root pins.
type Project struct {
	*Installer
	Root string
}

func (p Project) lockPath() string { return filepath.Join(p.Root, store.LockFile) }

func (p Project) read() (text []byte, pins []store.Pin, err error) {
	if text, err = store.ReadProjectFile(p.lockPath()); err == nil || errors.Is(err, fs.ErrNotExist) {
		pins, err = store.ParseLock(text)
	}
	return text, pins, err
}

func (p Project) write(text []byte, err error) error {
	if err != nil {
		return err
	}
	if info, err := os.Lstat(p.lockPath()); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is a link, and a project's link may lead anywhere; replace it with the file", p.lockPath())
	}
	if err := os.MkdirAll(filepath.Dir(p.lockPath()), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(p.lockPath(), text, 0o644)
}

// Pins lists the lock file's entries.
func (p Project) Pins() ([]store.Pin, error) {
	text, pins, err := p.read()
	if err == nil && text == nil {
		err = fmt.Errorf("there is no %s; `wtk plugin install --project` makes one", p.lockPath())
	}
	return pins, err
}

// Install fetches and checks a plugin, and pins it.
func (p Project) Install(from source.Source) (Outcome, error) {
	fetched, err := p.Fetch(from)
	if err != nil {
		return Outcome{}, err
	}
	return p.pin(fetched)
}

func (p Project) pin(fetched source.Package) (Outcome, error) {
	text, pins, err := p.read()
	if err != nil {
		return Outcome{}, err
	}
	done, err := p.keep(fetched)
	if err != nil {
		return done, err
	}
	if at := store.FindPin(pins, done.Name); at >= 0 {
		done.Previous = pins[at].Version
	}
	manifest, _ := fetched.Manifest() // keep has parsed it
	return done, p.write(store.SetPin(text, store.Pin{
		Name: done.Name, Version: done.Version, Source: fetched.Source.From(p.Root), Commit: fetched.Commit,
		SHA256: manifest.SHA256, ManifestSHA256: digestOf(fetched.Files),
	}))
}

func (p Project) keep(fetched source.Package) (Outcome, error) {
	staged, done, err := p.stage(fetched.Files)
	if err != nil {
		return done, err
	}
	return done, p.Store.Pin(staged, digestOf(fetched.Files))
}

// Sync installs exactly what a pin names, unless it is there and whole.
func (p Project) Sync(pin store.Pin) (Outcome, error) {
	if plugin, err := catalog.Pinned(pin); err == nil {
		if _, err := plugin.Module(); err == nil {
			return Outcome{Name: pin.Name, Version: pin.Version, Note: "is installed already"}, p.admits(plugin.Manifest)
		}
	}
	from, err := source.Parse(pin.Source, p.Root)
	if err != nil {
		return Outcome{}, err
	}
	from.Name, from.Constraint, from.Ref = pin.Name, pin.Version, cmp.Or(pin.Commit, from.Ref)
	from.Key = "" // the pin's digests vouch for the package, also once that key is retired
	fetched, err := p.Fetch(from)
	if err != nil {
		return Outcome{}, err
	}
	manifest, err := fetched.Manifest()
	if err == nil {
		err = pin.Check(manifest, digestOf(fetched.Files))
	}
	if err != nil {
		return Outcome{}, err
	}
	return p.keep(fetched)
}

// Update pins what a plugin's source holds now.
func (p Project) Update(name, constraint string) (Outcome, error) {
	pins, err := p.Pins()
	at := store.FindPin(pins, name)
	if err != nil || at < 0 {
		return Outcome{}, cmp.Or(err, store.NotPinned(name))
	}
	current := Outcome{Name: name, Version: pins[at].Version}
	from, err := source.Parse(pins[at].Source, p.Root)
	if err != nil {
		return current, err
	}
	fetched, note, err := p.newer(from, current, constraint, pins[at].ManifestSHA256)
	if current.Note = note; err != nil || note != "" {
		return current, err
	}
	return p.pin(fetched)
}

// Remove unpins a plugin. Its package stays, since another project may pin it too.
func (p Project) Remove(name string) error {
	text, _, err := p.read()
	if err != nil {
		return err
	}
	return p.write(store.DeletePin(text, name))
}
