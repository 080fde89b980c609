package author

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
)

// A Bench is a plugin in its folder, among the others as if it were installed.
type Bench struct {
	Plugin  *catalog.Plugin
	Catalog *catalog.Catalog
}

// OpenBench puts the plugin in dir ahead of those in force.
func OpenBench(inForce *catalog.Catalog, dir string) (*Bench, error) {
	if _, err := readManifest(dir); err != nil {
		return nil, err
	}
	plugin, err := inForce.Open(dir)
	if err != nil {
		return nil, err
	}
	return &Bench{plugin, catalog.Of(append([]*catalog.Plugin{plugin}, inForce.Plugins()...)...)}, nil
}

// Reached lists the plugin's filters that the hook would give this output of
// argv. The error says why there is none.
func (b *Bench) Reached(argv []string, output []byte) ([]string, error) {
	route := b.Catalog.Route(argv)
	chosen := []*catalog.Filter{route.Filter}
	if route.Detect {
		chosen = append(b.Catalog.Detect(output), route.Filter)
	}
	names := slices.DeleteFunc(b.Plugin.FilterNames(), func(name string) bool {
		own := b.Plugin.Filter(name)
		return !slices.ContainsFunc(chosen, func(f *catalog.Filter) bool {
			return f != nil && f.Plugin == own.Plugin && f.Name == own.Name && maps.Equal(f.Options, own.Options)
		})
	})
	if len(names) > 0 {
		return names, nil
	}
	cause := cmp.Or(route.Declined, "none of its signatures is in the output")
	if route.Filter != nil && !route.Detect {
		cause = "it goes to the plugin " + route.Filter.Plugin.Name
	}
	return nil, fmt.Errorf("the manifest of %s does not match `%s`: %s", b.Plugin.Name, strings.Join(argv, " "), cause)
}

// misrouted says why a real run of the case would not reach its filter, or gives nil.
func (b *Bench) misrouted(c cases.Case) error {
	if err := b.offers(c.Filter); err != nil || c.Named {
		return err
	}
	reached, err := b.Reached(c.Argv, c.Output)
	switch {
	case err != nil:
		return fmt.Errorf(`%w; correct its [[match]], or set "named": true in %s`, err, caseFile)
	case !slices.Contains(reached, c.Filter):
		return fmt.Errorf("the manifest gives its argv the filter %s, and %s says %s; correct one of them", reached[0], caseFile, c.Filter)
	}
	return nil
}

// offers says why the plugin has no filter of this name, or gives nil.
func (b *Bench) offers(filter string) error {
	if names := b.Plugin.FilterNames(); !slices.Contains(names, filter) && len(b.Plugin.Capabilities) == 0 { // a capability has requests of its own
		return fmt.Errorf("%s has no filter named %q; its manifest names: %s", b.Plugin.Name, filter, strings.Join(names, ", "))
	}
	return nil
}
