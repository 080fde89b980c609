package catalog

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wtk-project/wtk/host/internal/edition"
	"github.com/wtk-project/wtk/internal/rulesfile"
	"github.com/wtk-project/wtk/registry"
)

// runnerName is the bundled plugin, and its filter, that runs a filters.toml.
const runnerName = "rules"

// Rules is a filters.toml: a loose one, or the payload of a rules-only plugin.
type Rules struct {
	*rulesfile.File
	Author string // what the marker calls it

	text   string
	runner *Plugin
}

// Filter gives the filter that applies the named rule.
func (r *Rules) Filter(name string) *Filter {
	return &Filter{Name: runnerName, Plugin: r.runner, Options: map[string]string{"rules": r.text, "name": name}, author: r.Author}
}

func (c *Catalog) parseRules(text []byte, author string) (*Rules, error) {
	file, err := rulesfile.Parse(text)
	if err != nil {
		return nil, err
	}
	runner, err := c.rulesRunner()
	return &Rules{File: file, Author: author, text: string(text), runner: runner}, err
}

// readRules completes a rules-only plugin. Each of its rules is a filter.
func (c *Catalog) readRules(plugin *Plugin) error {
	if plugin.Kind != registry.KindRules {
		return nil
	}
	text, err := plugin.Module()
	if err != nil {
		return err
	}
	if plugin.Rules, err = c.parseRules(text, plugin.Name); err != nil {
		return fmt.Errorf("%s of %s: %w", registry.RulesFile, plugin.Name, err)
	}
	names := plugin.Rules.Names()
	for _, name := range plugin.FilterNames() {
		if !slices.Contains(names, name) {
			return fmt.Errorf("the manifest of %s names the filter %q; add [filters.%[2]s] to %s", plugin.Name, name, registry.RulesFile)
		}
	}
	plugin.Filters = names
	return nil
}

// rulesRunner is always the bundled plugin, so that rules mean the same everywhere.
func (c *Catalog) rulesRunner() (*Plugin, error) {
	if c.runner != nil {
		return c.runner, nil
	}
	for _, files := range c.edition.Bundles {
		if plugin, err := (registry.Dir{FS: files}).Resolve(runnerName, "", edition.Version); err == nil {
			c.runner = &Plugin{Plugin: plugin, Scope: Bundled}
			return c.runner, nil
		}
	}
	return nil, errors.New("this wtk was built without the rules plugin; build it with `make build`")
}
