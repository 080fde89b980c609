package install

import (
	"fmt"

	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/plugin/source"
	"github.com/wtk-project/wtk/host/internal/plugin/store"
)

// A Scope is a set of plugins that commands change: the user's own, or those that a project pins.
type Scope interface {
	// Names lists the plugins.
	Names() ([]string, error)
	// Install fetches and checks a plugin, and puts it to use.
	Install(from source.Source) (Outcome, error)
	// Update installs what the plugin's source holds now. A constraint replaces the stored one.
	Update(name, constraint string) (Outcome, error)
	// Remove deletes one version, or the plugin if version is "".
	Remove(name, version string) error

	origin(name string) (origin, error)
}

// An origin is a version in use and where it came from.
type origin struct {
	name, version  string
	scope          catalog.Scope
	source         source.Source // with the stored constraint
	manifestSHA256 string
	// fixed says why the version has no source to update it from, or is "".
	fixed string
}

func (o origin) outcome(note string) Outcome {
	return Outcome{Name: o.name, Version: o.version, Note: note}
}

func userOrigin(name, version string) (origin, error) {
	o := origin{name: name, version: version, scope: catalog.User}
	if version == store.Bundled {
		o.fixed = "comes with wtk, and is updated with it"
		return o, nil
	}
	receipt, err := store.ReceiptIn(store.Folder(name, version))
	if err != nil || receipt.Source == "" {
		o.fixed = "was copied in by hand, so it has no source"
		return o, err
	}
	o.source, err = source.Parse(receipt.Source, "")
	o.source.Name, o.source.Constraint, o.manifestSHA256 = name, receipt.Constraint, receipt.ManifestSHA256
	return o, err
}

func pinOrigin(pin store.Pin, root string) (o origin, err error) {
	o = origin{name: pin.Name, version: pin.Version, scope: catalog.Project, manifestSHA256: pin.ManifestSHA256}
	o.source, err = source.Parse(pin.Source, root)
	o.source.Name, o.source.Constraint = pin.Name, pin.Constraint
	return o, err
}

// originOf returns the origin of a plugin in the catalog, if it was installed from a source.
func originOf(plugins *catalog.Catalog, plugin *catalog.Plugin) (o origin, ok bool) {
	var err error
	switch {
	case plugin.Scope == catalog.User:
		o, err = userOrigin(plugin.Name, plugin.Version)
	case plugin.Pin != nil:
		o, err = pinOrigin(*plugin.Pin, plugins.ProjectRoot)
	default:
		return o, false
	}
	return o, err == nil && o.fixed == ""
}

// withdrawal returns an error if the version's index, as it was last fetched, has withdrawn it.
func (o origin) withdrawal() error {
	reason := o.source.LastKnownWithdrawal(o.name, o.version)
	if reason == "" {
		return nil
	}
	update := "wtk plugin update " + o.name
	if o.scope == catalog.Project {
		update += " --project"
	}
	return fmt.Errorf("%s %s was withdrawn by its publisher: %q; run `%s`", o.name, o.version, reason, update)
}

// Withdrawals returns an error for each plugin in force whose version is withdrawn. It contacts no index.
func Withdrawals(plugins *catalog.Catalog) (all []error) {
	for _, plugin := range plugins.Plugins() {
		if o, ok := originOf(plugins, plugin); ok {
			if err := o.withdrawal(); err != nil {
				all = append(all, err)
			}
		}
	}
	return all
}
