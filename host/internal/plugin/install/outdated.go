package install

import (
	"errors"
	"fmt"

	"github.com/wtk-project/wtk/host/internal/plugin/source"
)

// An Outdated is a plugin with a newer version or a withdrawn one. Its JSON fields stay in later releases.
type Outdated struct {
	Name       string `json:"name"`
	Scope      string `json:"scope"`
	Current    string `json:"current"`
	Wanted     string `json:"wanted"` // what an update installs; "" if that is not known or there is none
	Latest     string `json:"latest"` // whatever the constraint
	Constraint string `json:"constraint"`
	Withdrawn  string `json:"withdrawn"` // the publisher's reason for withdrawing the current version
}

// Outdated asks the source of each plugin in the scopes, and installs nothing. It goes on
// after a source that fails; of that one it still tells a withdrawal that was fetched earlier.
func (in *Installer) Outdated(scopes ...Scope) ([]Outdated, error) {
	all := []Outdated{}
	var faults []error
	for _, scope := range scopes {
		names, err := scope.Names()
		faults = append(faults, err)
		for _, name := range names {
			row, outdated, err := in.compareWithSource(scope, name)
			if outdated {
				all = append(all, row)
			}
			if err != nil {
				faults = append(faults, fmt.Errorf("%s: %w", name, err))
			}
		}
	}
	return all, errors.Join(faults...)
}

func (in *Installer) compareWithSource(scope Scope, name string) (row Outdated, outdated bool, err error) {
	have, err := scope.origin(name)
	if err != nil || have.fixed != "" {
		return row, false, err
	}
	row = Outdated{Name: name, Scope: have.scope.String(), Current: have.version, Constraint: have.source.Constraint}
	if have.source.Kind != source.Indexed {
		found, err := in.findUpdate(have, "")
		if err != nil || found.note != "" {
			return row, false, err
		}
		manifest, _ := found.fetched.Manifest() // findUpdate has parsed it
		row.Wanted, row.Latest = manifest.Version, manifest.Version
		return row, true, nil
	}
	offered, err := in.offer(have.source, have.version, false)
	row.Wanted, row.Latest = offered.wanted, offered.latest
	row.Withdrawn = have.source.LastKnownWithdrawal(name, have.version)
	differs := err == nil && (row.Wanted != row.Current || row.Latest != row.Current)
	return row, differs || row.Withdrawn != "", err
}
