// Package catalog gathers the plugins in force and finds the filter for a
// command. It reads manifests only, and never runs Wasm.
package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/wtk-project/wtk/host/internal/edition"
	"github.com/wtk-project/wtk/host/internal/paths"
	"github.com/wtk-project/wtk/internal/bundle"
	"github.com/wtk-project/wtk/registry"
)

// A Scope says where a plugin comes from. A lower one wins.
type Scope int

// Project beats user beats bundled.
const (
	Project Scope = iota
	User
	Bundled
)

func (s Scope) String() string { return [...]string{"project", "user", "bundled"}[s] }

// A Plugin is a plugin in force.
type Plugin struct {
	*registry.Plugin
	Scope Scope
	Dir   string // the registry directory that holds it; "" if it is bundled
	// Folder is set in place of Dir for a plugin that is in no registry directory.
	Folder string
	// Rules is the payload of a rules-only plugin, and nil for any other.
	Rules *Rules
}

// A Catalog is the plugins in force, in order of precedence. It is not safe
// for concurrent use.
type Catalog struct {
	entries []*entry
	edition edition.Edition
	runner  *Plugin // see rulesRunner
	// Faults says why plugins were skipped.
	Faults []error
}

// An entry loads its plugin when a command first calls for it.
type entry struct {
	bundle.Entry
	load   func() (*Plugin, error)
	plugin *Plugin
}

// UserDir is the registry directory of the user's own plugins.
func UserDir() string { return paths.Join(paths.Data(), "plugins") }

// Load gathers the user's plugins and those that the edition bundles.
func Load(e edition.Edition) *Catalog {
	c := &Catalog{edition: e}
	c.addDir(User, UserDir())
	for _, files := range e.Bundles {
		for _, listed := range files.Index() {
			c.add(&entry{Entry: listed, load: func() (*Plugin, error) {
				plugin, err := registry.Dir{FS: files}.Load(listed.Name, listed.Version)
				return &Plugin{Plugin: plugin, Scope: Bundled}, err
			}})
		}
	}
	return c
}

// Open reads the plugin whose files are at the top of folder, without putting it in force.
func (c *Catalog) Open(folder string) (*Plugin, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	plugin := &Plugin{Scope: User, Folder: folder}
	if plugin.Plugin, err = registry.Open(os.DirFS(folder)); err != nil {
		return nil, err
	}
	return plugin, c.readRules(plugin)
}

// Of makes a catalog of the given plugins, the first ones winning.
func Of(plugins ...*Plugin) *Catalog {
	c := &Catalog{}
	for _, plugin := range plugins {
		c.addLoaded(plugin)
	}
	return c
}

func (c *Catalog) addDir(scope Scope, path string) {
	if path == "" {
		return
	}
	dir := registry.Dir{FS: os.DirFS(path)}
	names, err := dir.Names()
	if err != nil {
		c.Faults = append(c.Faults, fmt.Errorf("%s: %w", path, err))
	}
	for _, name := range names {
		plugin := &Plugin{Scope: scope, Dir: path}
		if plugin.Plugin, err = dir.Resolve(name, "", edition.Version); err == nil {
			err = c.readRules(plugin)
		}
		if err != nil {
			c.Faults = append(c.Faults, fmt.Errorf("%s: %w", path, err))
		} else {
			c.addLoaded(plugin)
		}
	}
}

func (c *Catalog) addLoaded(plugin *Plugin) {
	listed := bundle.Entry{Name: plugin.Name, Version: plugin.Version, Programs: bundle.Programs(plugin.Manifest), Filters: plugin.FilterNames(), Capabilities: plugin.Capabilities}
	c.add(&entry{Entry: listed, plugin: plugin})
}

// add appends a plugin, unless one of its name is already in force.
func (c *Catalog) add(next *entry) {
	if !slices.ContainsFunc(c.entries, func(e *entry) bool { return e.Name == next.Name }) {
		c.entries = append(c.entries, next)
	}
}

// Plugins lists every plugin in force.
func (c *Catalog) Plugins() []*Plugin {
	return c.where(func(*entry) bool { return true })
}

func (c *Catalog) where(wanted func(*entry) bool) []*Plugin {
	var plugins []*Plugin
	for _, e := range c.entries {
		if !wanted(e) {
			continue
		}
		if e.load != nil {
			if plugin, err := e.load(); err != nil {
				c.Faults = append(c.Faults, err)
			} else {
				e.plugin = plugin
			}
			e.load = nil
		}
		if e.plugin != nil {
			plugins = append(plugins, e.plugin)
		}
	}
	return plugins
}
