package catalog

import (
	"slices"

	"github.com/wtk-project/wtk/registry"
)

// Launchers gives what the manifests say of each launcher itself, for those that route looked through in argv.
func (c *Catalog) Launchers(argv []string, route Route) (launchers []Route) {
	for ; len(argv) > len(route.Args); argv = c.launched(argv) {
		launchers = append(launchers, c.direct(argv))
	}
	if !route.Condenses() && len(c.launched(argv)) > 0 { // the chain is longer than Route follows
		launchers = append(launchers, Route{Args: argv, Tool: route.Tool})
	}
	return launchers
}

// HangsOnArguments reports whether some further argument could make the command more than read-only.
func (c *Catalog) HangsOnArguments(argv []string) bool {
	return slices.ContainsFunc(c.about(argv), func(plugin *Plugin) bool {
		return slices.ContainsFunc(plugin.Matches, func(match registry.Match) bool {
			_, _, ok := matchAny(match.Commands, argv, plugin.valueFlags(argv[0]))
			return ok && len(match.With) > 0 && match.Effect != registry.ReadOnly
		})
	})
}
