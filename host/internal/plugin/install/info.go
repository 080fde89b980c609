package install

import (
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/plugin/store"
)

// Info is what `plugin list` and `plugin info` tell of a plugin. Its JSON fields stay in later releases.
type Info struct {
	Name         string   `json:"name"`
	Version      string   `json:"version"`
	Scope        string   `json:"scope"`
	Status       string   `json:"status"`
	Description  string   `json:"description"`
	Kind         string   `json:"kind"`
	License      string   `json:"license"`
	ABI          int      `json:"abi"`
	Host         string   `json:"host"`
	SHA256       string   `json:"sha256"`
	Source       string   `json:"source"`
	Constraint   string   `json:"constraint"`
	Folder       string   `json:"folder"`
	Versions     []string `json:"versions"`
	Filters      []string `json:"filters"`
	Commands     []string `json:"commands"`
	Capabilities []string `json:"capabilities"`
}

// Describe returns the plugins of that name in every scope, or all of them if name is "".
func Describe(plugins *catalog.Catalog, name string) []Info {
	all := []Info{}
	for _, listing := range plugins.Listings() {
		if name == "" || listing.Name == name {
			all = append(all, describe(listing))
		}
	}
	return all
}

func describe(l catalog.Listing) Info {
	info := Info{
		Name: l.Name, Version: l.Version, Scope: l.Scope.String(), Status: string(l.Status), Description: l.Description,
		Kind: l.Kind, License: l.License, ABI: l.ABI, Host: l.Host, SHA256: l.SHA256, Folder: l.Path(),
		Versions: []string{l.Version}, Filters: notNil(l.FilterNames()), Commands: notNil(l.FilteredCommands()),
		Capabilities: notNil(l.Capabilities),
	}
	if l.Pin != nil {
		info.Source, info.Constraint = l.Pin.Source, l.Pin.Constraint
	} else if l.Scope == catalog.User {
		receipt, _ := store.ReceiptIn(info.Folder) // `wtk verify` tells of a damaged one
		info.Source, info.Constraint, info.Versions = receipt.Source, receipt.Constraint, notNil(Versions(l.Name))
	}
	if l.Rules != nil {
		for _, name := range l.Rules.Names() {
			info.Commands = append(info.Commands, l.Rules.Filters[name].MatchCommand)
		}
	}
	return info
}

// notNil returns a copy that is [] and not null in JSON.
func notNil(list []string) []string { return append([]string{}, list...) }

// Unused lists the user's plugins in place of which the bundled one was chosen.
func Unused() (names []string) {
	for _, name := range installedNames() {
		if state, _ := store.StateOf(name); state.Version == store.Bundled {
			names = append(names, name)
		}
	}
	return names
}
