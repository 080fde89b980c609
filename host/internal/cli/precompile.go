package cli

import (
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/wtk-project/wtk/host/internal/sandbox"
)

// precompile fills the cache for every plugin in force, so that no command waits
// for a compiler and a sandbox that cannot write the cache can still read it.
func (a *app) precompile() {
	client := &sandbox.Client{OneShot: true}
	defer client.Close()
	plugins := a.catalog("").Plugins()
	redraw := term.IsTerminal(int(os.Stderr.Fd()))
	if !redraw {
		fmt.Fprint(os.Stderr, "Compiling plugins:")
	}
	var faults []string
	for i, plugin := range plugins {
		if redraw {
			fmt.Fprintf(os.Stderr, "\r\x1b[KCompiling plugins: %d of %d, %s", i+1, len(plugins), plugin.Name)
		} else {
			fmt.Fprint(os.Stderr, " ", plugin.Name)
		}
		if fault := client.Load(plugin.Ref()); fault != nil {
			faults = append(faults, fmt.Sprintf("Plugin %s will be skipped: %v", plugin.Name, fault))
		}
	}
	if redraw {
		fmt.Fprintf(os.Stderr, "\r\x1b[KCompiled %d plugins.", len(plugins)-len(faults))
	}
	fmt.Fprintln(os.Stderr)
	for _, fault := range faults {
		fmt.Fprintln(os.Stderr, fault)
	}
}
