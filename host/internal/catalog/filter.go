package catalog

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/edition"
	"github.com/wtk-project/wtk/registry"
)

// A Filter is one named filter of a plugin.
type Filter struct {
	Name    string
	Plugin  *Plugin
	Options map[string]string // sent with every request
}

// Author names whoever decides the filter's cuts, or gives "" if wtk's own
// bundled code does.
func (f *Filter) Author() string {
	if f.Plugin.Scope == Bundled {
		return ""
	}
	return f.Plugin.Name
}

// Filter finds a filter by name.
func (c *Catalog) Filter(name string) (*Filter, error) {
	if plugins := c.where(func(e *entry) bool { return slices.Contains(e.Filters, name) }); len(plugins) > 0 {
		return &Filter{Name: name, Plugin: plugins[0]}, nil
	}
	return nil, fmt.Errorf("no plugin has a filter named %q; choose one of: %s", name, strings.Join(c.FilterNames(), ", "))
}

// FilterNames lists the filters of every plugin, sorted.
func (c *Catalog) FilterNames() []string {
	var names []string
	for _, e := range c.entries {
		names = append(names, e.Filters...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Capable finds the plugin that declares a capability, or gives nil.
func (c *Catalog) Capable(capability string) *Plugin {
	if plugins := c.where(func(e *entry) bool { return slices.Contains(e.Capabilities, capability) }); len(plugins) > 0 {
		return plugins[0]
	}
	return nil
}

// Detect lists the filters whose signatures appear in output, in the order in
// which they first do.
func (c *Catalog) Detect(output []byte) []*Filter {
	const end = 128 << 10 // of a longer output, the two ends are searched
	sample := slices.Concat([]byte("\n"), output[:min(len(output), end)], output[max(len(output)-end, min(len(output), end)):])
	if bytes.IndexByte(sample, '\x1b') >= 0 {
		sample = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]").ReplaceAll(sample, nil)
	}
	var found []*Filter
	first := map[string]int{}
	for _, plugin := range c.Plugins() {
		for _, signature := range plugin.Signatures {
			for _, text := range signature.Text {
				at := bytes.Index(sample, []byte(text))
				earlier, seen := first[signature.Filter]
				if at >= 0 && !seen {
					found = append(found, &Filter{Name: signature.Filter, Plugin: plugin})
				}
				if at >= 0 && (!seen || at < earlier) {
					first[signature.Filter] = at
				}
			}
		}
	}
	slices.SortStableFunc(found, func(a, b *Filter) int { return first[a.Name] - first[b.Name] })
	return found
}

// A Ref tells another wtk process where a plugin's module is.
type Ref struct {
	Dir, Name, Version, SHA256 string
}

// Ref names the plugin's module.
func (p *Plugin) Ref() Ref { return Ref{p.Dir, p.Name, p.Version, p.SHA256} }

// Module reads the module and checks its digest.
func (r Ref) Module(e edition.Edition) ([]byte, error) {
	dir := registry.Dir{FS: os.DirFS(r.Dir)}
	if r.Dir == "" {
		for _, files := range e.Bundles {
			if _, err := files.Open(r.Name); err == nil {
				dir.FS = files
			}
		}
	}
	plugin, err := dir.Load(r.Name, r.Version)
	if err != nil {
		return nil, err
	}
	plugin.SHA256 = r.SHA256
	return plugin.Module()
}
