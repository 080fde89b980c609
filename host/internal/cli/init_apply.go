package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/wtk-project/wtk/host/internal/agent"
	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/config"
)

func (r *initRun) installAll(precompile func()) error {
	chosen, err := r.offered()
	if err != nil {
		return err
	}
	var faults []error
	for _, client := range chosen {
		if err := r.install(client); err != nil {
			faults = append(faults, fmt.Errorf("%s is not set up: %w", client.Title, err))
		}
	}
	if r.dryRun || len(faults) == len(chosen) {
		return errors.Join(faults...)
	}
	if !config.ProgramOnPath(config.ProgramName()) {
		fmt.Printf("%s is not on PATH. Add its folder, so that the model can run `%[1]s recall`.\n", config.ProgramName())
		if !r.setup.Global {
			fmt.Println("Until you do and run init again, the project's settings hold your own path to it.")
		}
	}
	precompile()
	return errors.Join(faults...)
}

func (r *initRun) install(client agent.Agent) error {
	targets := client.Targets(r.setup)
	if len(targets) == 0 {
		if r.setup.Global {
			return errors.New("it has only a project's settings; run init without -g")
		}
		return errors.New("it has no settings for one project; run init with -g")
	}
	if r.noPatch {
		for _, target := range targets {
			if text := target.Text(); text != "" {
				fmt.Printf("Add to %s:\n\n%s\n", target.Path, text)
			}
		}
		fmt.Printf("Nothing was changed. %s does not use wtk until you add the above.\n", client.Title)
		return nil
	}
	changes, err := changesOf(client, targets, settings.Target.Install)
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(changes, func(c settings.Change) bool { return c.ReplacesRTK }); at >= 0 && !r.autoPatch && !r.dryRun {
		if !r.agrees("RTK's hook is in " + changes[at].Path + ". Replace it?") {
			return fmt.Errorf("RTK's hook in %s would rewrite the same commands; --auto-patch replaces it, and --uninstall puts it back", changes[at].Path)
		}
	}
	if err := r.apply(changes); err != nil || r.dryRun {
		return err
	}
	return r.confirm(client, targets)
}

// changesOf works out every change before any is made, so that one malformed file stops them all.
func changesOf(client agent.Agent, targets []settings.Target, work func(settings.Target, string) (settings.Change, error)) ([]settings.Change, error) {
	var changes []settings.Change
	for _, target := range targets {
		change, err := work(target, client.Name)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func (r *initRun) apply(changes []settings.Change) error {
	for _, change := range changes {
		if r.dryRun {
			_, patch, _ := strings.Cut(string(diff.Diff(change.Path, change.Old, change.Path, change.New)), "\n")
			fmt.Print(patch)
			continue
		}
		backup, err := change.Apply()
		switch {
		case err != nil:
			return err
		case !change.Needed():
		case change.New == nil:
			fmt.Println("Removed", change.Path)
		case change.Old == nil:
			fmt.Println("Wrote", change.Path)
		default:
			fmt.Println("Changed", change.Path)
		}
		if backup != "" {
			fmt.Println("  backup:", backup)
		}
		if change.ReplacesRTK {
			fmt.Printf("  RTK's hook is replaced; `%s import rtk` brings over its settings and history.\n", config.ProgramName())
		}
	}
	return nil
}

// confirm proves that what the files now hold works.
func (r *initRun) confirm(client agent.Agent, targets []settings.Target) error {
	for _, target := range targets {
		state, err := target.State()
		if err != nil {
			return err
		}
		for _, command := range state.Commands {
			if err := client.Vouch(r.setup, command); err != nil {
				return fmt.Errorf("%s: %w; remove it", target.Path, err)
			}
			if err := client.Probe(command, r.setup.Project); errors.Is(err, agent.ErrNotRewritten) {
				fmt.Printf("Note: %v; `%s hook check --agent %s '%s'` says why.\n", err, config.ProgramName(), client.Name, agent.SampleLine)
			} else if err != nil {
				return err
			}
		}
	}
	switch obstacles := strings.Join(client.Obstacles(r.setup), "; "); {
	case obstacles == "":
		fmt.Printf("%s is set up %s. Restart it if it is running.\n", client.Title, scopeOf(r.setup))
	case client.AsksTrust:
		fmt.Printf("One step is left for %s: %s.\n", client.Title, obstacles)
	default:
		return errors.New("the hook is registered, but " + obstacles)
	}
	if client.Advice != "" {
		fmt.Println(client.Advice)
	}
	return nil
}

func (r *initRun) namedOrAll() []agent.Agent {
	if len(r.named) > 0 {
		return r.named
	}
	return agent.All()
}

func (r *initRun) uninstallAll() error {
	r.setup.HookOnly = false
	var faults []error
	found := false
	for _, client := range r.namedOrAll() {
		changes, err := changesOf(client, client.Targets(r.setup), settings.Target.Uninstall)
		if err == nil {
			found = found || slices.ContainsFunc(changes, settings.Change.Needed)
			slices.Reverse(changes)
			err = r.apply(changes)
		}
		faults = append(faults, err)
	}
	if err := errors.Join(faults...); err != nil || found {
		return err
	}
	fmt.Printf("There is nothing to take out %s.\n", scopeOf(r.setup))
	if !r.setup.Global {
		fmt.Println("Add -g for your own settings.")
	}
	return nil
}
