package catalog

import (
	"slices"

	"github.com/wtk-project/wtk/registry"
)

// Launchers returns the route of each launcher that stands in argv before the command of route.
func (c *Catalog) Launchers(argv []string, route Route) (launchers []Route) {
	for ; len(argv) > len(route.Args); argv = c.launchedArgs(argv) {
		launchers = append(launchers, c.routeCommand(argv))
	}
	if !route.Condenses() && len(c.launchedArgs(argv)) > 0 { // the chain is longer than Route follows
		launchers = append(launchers, Route{Args: argv, Tool: route.Tool})
	}
	return launchers
}

// EffectDependsOnArgs reports whether some further argument could make the command more than read-only.
func (c *Catalog) EffectDependsOnArgs(argv []string) bool {
	return slices.ContainsFunc(c.pluginsFor(argv), func(plugin *Plugin) bool {
		return slices.ContainsFunc(plugin.Matches, func(match registry.Match) bool {
			_, _, ok := matchAny(match.Commands, argv, plugin.valueFlags(argv[0]))
			return ok && len(match.With) > 0 && match.Effect != registry.ReadOnly
		})
	})
}
