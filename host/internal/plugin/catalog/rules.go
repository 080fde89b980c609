package catalog

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/plugin/edition"
	"github.com/wtk-project/wtk/internal/rulesfile"
	"github.com/wtk-project/wtk/registry"
)

// runnerName is the bundled plugin, and its filter, that runs a filters.toml.
const runnerName = "rules"

// Rules is a filters.toml: a loose one, or the payload of a rules-only plugin.
type Rules struct {
	*rulesfile.File
	Author string // what the marker calls it

	Path  string // of a loose file; "" for a plugin's
	Scope Scope

	owner    *Plugin                   // nil for a loose file
	patterns map[string]*regexp.Regexp // each match_command that has been compiled
	text     string
	runner   *Plugin
}

// Filter gives the filter that applies the named rule.
func (r *Rules) Filter(name string) *Filter {
	return &Filter{Name: runnerName, Plugin: r.runner, Options: map[string]string{"rules": r.text, "name": name}, rules: r}
}

func (c *Catalog) parseRules(text []byte, author string) (*Rules, error) {
	file, err := rulesfile.Parse(text)
	if err != nil {
		return nil, err
	}
	runner, err := c.rulesRunner()
	return &Rules{File: file, Author: author, text: string(text), runner: runner, patterns: map[string]*regexp.Regexp{}}, err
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
	plugin.Filters, plugin.Rules.owner, plugin.Rules.Scope = names, plugin, plugin.Scope
	return nil
}

// Rules lists the loose filters.toml files and the rules-only plugins in force.
func (c *Catalog) Rules() []*Rules { return c.rules }

// withRules lets a rule take the place of what the plugins of scope from made of
// a command. Nothing that the user adds gets a destructive command wrapped.
func (c *Catalog) withRules(route Route, from Scope) Route {
	if len(route.Args) == 0 {
		return route
	}
	for _, rules := range c.rules {
		if route.Condenses() && (rules.Scope > from || rules.Scope == from && rules.owner != nil) {
			break
		}
		name, ok := c.matchRule(rules, route.Args)
		if !ok {
			continue
		}
		route.Filter, route.Detect, route.Declined, from = rules.Filter(name), false, "", rules.Scope
		if verbatim := findArg(conventions, route.Args[1:]); verbatim != "" {
			route.Filter, route.Declined = nil, "with "+verbatim+" its output stays as it is"
		}
		break
	}
	if route.Condenses() && from != Bundled {
		if warning, ok := c.destructive(route.Args); ok {
			return warning
		}
	}
	return route
}

func (c *Catalog) matchRule(rules *Rules, argv []string) (string, bool) {
	if rules.owner != nil {
		if _, decided := rules.owner.route(argv); decided {
			return "", false // by its manifest, which can say more than match_command
		}
	}
	line := strings.Join(append([]string{Program(argv[0])}, argv[1:]...), " ")
	for _, name := range rules.Names() {
		pattern, compiled := rules.patterns[name]
		if !compiled {
			var err error
			source := rules.Filters[name].MatchCommand
			if pattern, err = regexp.Compile(source); err != nil || source == "" {
				pattern, c.Faults = nil, append(c.Faults, fmt.Errorf("%s: %w", rules.Author, rules.Check(name)))
			}
			rules.patterns[name] = pattern
		}
		if pattern != nil && pattern.MatchString(line) {
			return name, true
		}
	}
	return "", false
}

// destructive looks through launchers, and heeds the plugins that are set aside too.
func (c *Catalog) destructive(argv []string) (Route, bool) {
	for depth := 0; depth <= maxLaunchers && len(argv) > 0; depth, argv = depth+1, c.launched(argv) {
		for _, e := range slices.Concat(c.entries, c.aside) {
			if slices.ContainsFunc(e.Programs, func(pattern string) bool { return glob(pattern, Program(argv[0])) }) && c.open(e) != nil {
				if route, ok := e.plugin.route(argv); ok && route.Effect == registry.Destructive {
					return route, true
				}
			}
		}
	}
	return Route{}, false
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
