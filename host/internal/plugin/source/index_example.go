package source

import (
	"cmp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/internal/rulesfile"
	"github.com/wtk-project/wtk/registry"
	"github.com/wtk-project/wtk/sdk"
)

// readableSize is about the most, in bytes, that a visitor reads of an example.
const readableSize = 4000

// An example is an output and what a plugin makes of it.
type example struct{ title, before, after string }

// commands returns the patterns of the commands that the package filters.
func (f Files) commands() ([]string, error) {
	manifest, err := f.Manifest()
	if err != nil {
		return nil, err
	}
	commands := manifest.FilteredCommands()
	if rules, err := rulesfile.Parse(f[registry.RulesFile]); err == nil && len(commands) == 0 {
		for _, name := range rules.Names() {
			commands = append(commands, rules.Filters[name].MatchCommand)
		}
	}
	return commands, nil
}

// example returns the case or inline test that saves most among those that are
// short enough to read, or else the shortest that saves anything.
func (f Files) example() (example, bool) {
	all := slices.DeleteFunc(f.examples(), func(e example) bool { return len(e.after) >= len(e.before) })
	if len(all) == 0 {
		return example{}, false
	}
	return slices.MinFunc(all, func(a, b example) int {
		excess := max(len(a.before), readableSize) - max(len(b.before), readableSize)
		return cmp.Or(excess, (len(b.before)-len(b.after))-(len(a.before)-len(a.after)))
	}), true
}

func (f Files) examples() (all []example) {
	folder := fstest.MapFS{}
	for name, data := range f {
		folder[name] = &fstest.MapFile{Data: data}
	}
	recorded, _ := cases.Load(folder) // install tells of a faulty case
	for _, c := range recorded {
		after := string(c.Expected)
		if after != "" && !strings.HasPrefix(after, "[unchanged]") && !strings.HasPrefix(after, "[error:") {
			title := cmp.Or(strings.Join(c.Argv, " "), c.Name)
			all = append(all, example{title, sdk.StripANSI(string(c.Output)), after})
		}
	}
	if rules, err := rulesfile.Parse(f[registry.RulesFile]); err == nil {
		for _, name := range rules.Names() {
			for _, test := range rules.Tests[name] {
				all = append(all, example{name + ": " + test.Name, test.Input, test.Expected})
			}
		}
	}
	return all
}
