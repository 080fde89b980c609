package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/plugin/store"
)

// Names lists the plugins of which the user has a version.
func (in *Installer) Names() ([]string, error) { return installedNames(), nil }

func installedNames() []string {
	names, _ := store.Registry().Names()
	return slices.DeleteFunc(names, func(name string) bool { return len(Versions(name)) == 0 })
}

// Versions lists the user's versions of a plugin, newest first.
func Versions(name string) []string {
	if names, _ := store.Registry().Names(); !slices.Contains(names, name) {
		return nil // which also keeps a path from passing for a name
	}
	versions, _ := store.Registry().Versions(name)
	return versions
}

func (in *Installer) isBundled(name string) bool {
	return in.Catalog.FindBundled(name) != nil
}

// choices lists what Use can switch to.
func (in *Installer) choices(name string) []string {
	if in.isBundled(name) {
		return append(Versions(name), store.Bundled)
	}
	return Versions(name)
}

func (in *Installer) installedState(name string) (store.State, error) {
	if len(in.choices(name)) == 0 {
		return store.State{}, fmt.Errorf("%q is not installed; "+
			"see `wtk plugin list`, and give --project for a project's plugin", name)
	}
	return in.state(name)
}

// Use switches to an installed version, or to store.Bundled, once it has passed its checks again.
func (in *Installer) Use(name, version string) (Outcome, error) {
	state, err := in.installedState(name)
	done := Outcome{Name: name, Version: version, Previous: state.Version}
	if err != nil {
		return done, err
	}
	if choices := in.choices(name); !slices.Contains(choices, version) {
		return done, fmt.Errorf("%s has no version %q here; choose one of: %s",
			name, version, strings.Join(choices, ", "))
	}
	if version != store.Bundled {
		plugin, err := store.Registry().Load(name, version)
		if err == nil {
			err = in.checkAllowed(plugin.Manifest)
		}
		if err == nil {
			done.Cases, err = in.test(store.Folder(name, version))
		}
		if err != nil {
			return done, err
		}
	}
	if have, err := userOrigin(name, version); err == nil {
		done.Withdrawal = have.withdrawal()
	}
	return done, in.switchTo(name, state, version)
}

// Rollback switches to the version that was in use before this one.
func (in *Installer) Rollback(name string) (Outcome, error) {
	state, err := in.installedState(name)
	if err != nil {
		return Outcome{}, err
	}
	if !slices.Contains(in.choices(name), state.Previous) {
		return Outcome{}, fmt.Errorf("%s has no earlier version to go back to; see `wtk plugin info %[1]s`", name)
	}
	return in.Use(name, state.Previous)
}

// SetDisabled turns a name off or on, in every scope.
func (in *Installer) SetDisabled(name string, disabled bool) error {
	if names, _ := store.Registry().Names(); in.Catalog.Find(name) == nil && !slices.Contains(names, name) {
		return fmt.Errorf("there is no plugin named %q; see `wtk plugin list`", name)
	}
	state, err := store.StateOf(name)
	if err != nil {
		return err
	}
	state.Disabled = disabled
	return in.Store.SetState(name, state)
}

// Remove deletes one of the user's versions, or all of them if version is "".
func (in *Installer) Remove(name, version string) error {
	versions := Versions(name)
	switch {
	case len(versions) == 0 && in.isBundled(name):
		if _, err := store.StateOf(name); err != nil {
			return os.RemoveAll(filepath.Join(store.Dir(), name)) // a damaged state is all there is to remove
		}
		return fmt.Errorf("%s comes with wtk and cannot be removed; `wtk plugin disable %[1]s` turns it off", name)
	case len(versions) == 0:
		_, err := in.installedState(name)
		return err
	case version != "" && !slices.Contains(versions, version):
		return fmt.Errorf("%s has no version %q here; choose one of: %s", name, version, strings.Join(versions, ", "))
	case version == "" || len(versions) == 1:
		return in.Store.Remove(filepath.Join(store.Dir(), name))
	}
	state, err := in.state(name)
	if err != nil {
		return err
	}
	if state.Version == version {
		return fmt.Errorf("%s %s is in use; first switch with `wtk plugin use` or `wtk plugin rollback`, "+
			"or remove every version", name, version)
	}
	return in.Store.Remove(store.Folder(name, version))
}
