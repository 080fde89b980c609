package install

import (
	"errors"
	"fmt"
	"os"

	"github.com/wtk-project/wtk/host/internal/plugin/source"
)

const upToDate = "is up to date"

// An update is what a source offers in place of the version in use.
type update struct {
	fetched source.Package // unless there is a note
	note    string         // why the version stays
	// constraint is the one to store from now on, also if the version stays.
	constraint string
}

// findUpdate fetches what should replace a version. given is a constraint that the user has just typed, or "".
func (in *Installer) findUpdate(have origin, given string) (u update, err error) {
	from := have.source
	if given != "" {
		from.Constraint = source.StoredConstraint(given)
	}
	u.constraint = from.Constraint
	switch {
	case have.fixed != "":
		return update{note: have.fixed}, nil
	case from.Kind == source.Indexed:
		offer, err := in.offer(from, have.version, given != "" && from.Constraint != "")
		if err != nil || offer.wanted == have.version {
			u.note = offer.note(have.name, from.Constraint)
			return u, err
		}
	case given != "":
		return u, errors.New("it is not from an index, so it has no versions to choose from; leave the constraint out")
	case from.Kind == source.URL:
		return update{note: "is fixed by its URL's digest; install another URL to change it"}, nil
	case from.Kind == source.Path:
		if _, err := os.Stat(from.Place); err != nil {
			return update{note: "came from " + from.Place + ", which is gone"}, nil
		}
	}
	if u.fetched, err = in.Fetch(from); err != nil || digestOf(u.fetched.Files) == have.manifestSHA256 {
		u.note = upToDate
		return u, err
	}
	manifest, err := u.fetched.Manifest()
	if err == nil && manifest.Name != have.name {
		err = fmt.Errorf("%s now holds the plugin %s; install that by itself if you want it", from, manifest.Name)
	}
	return u, err
}

// An offer is the versions that an index has for a plugin.
type offer struct {
	wanted string // what an update leads to; it may be the version in use
	latest string // the newest release whatever the constraint, or wanted if that is newer
}

// offer asks the index about a plugin. Since a server can withhold newer versions, an older one
// is wanted only if mayGoBack, or if the current one is withdrawn or outside the constraint.
func (in *Installer) offer(from source.Source, current string, mayGoBack bool) (offer, error) {
	index, entry, err := in.Lookup(from)
	if index == nil {
		return offer{}, err
	}
	var o offer
	if err == nil {
		listed := index.Find(from.Name, current)
		mustLeave := listed != nil && listed.Withdrawn != "" || !source.Meets(current, from.Constraint)
		if o.wanted = current; mayGoBack || mustLeave || entry.NewerThan(current) {
			o.wanted = entry.Version
		}
	}
	o.latest = o.wanted
	if newest, err := index.Resolve(from.Name, ""); err == nil && newest.NewerThan(o.wanted) {
		o.latest = newest.Version
	}
	return o, err
}

func (o offer) note(name, constraint string) string {
	if o.latest == o.wanted {
		return upToDate
	}
	return fmt.Sprintf("%s for %q; %s is outside that, so update to %s@%s for it",
		upToDate, constraint, o.latest, name, source.Latest)
}
