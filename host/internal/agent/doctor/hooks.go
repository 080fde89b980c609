package doctor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/wtk-project/wtk/host/internal/agent"
	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/hook/shell"
)

// A registration is what one agent's files hold in one scope.
type registration struct {
	client    agent.Agent
	setup     agent.Setup
	installed []string // the files with a part that is wtk's
	missing   []string // wtk's own files that init would add
	rtk       []string // the files with RTK's hook
	commands  []string
}

func (r registration) subject() string {
	if r.setup.Global {
		return r.client.Title + ", global"
	}
	return r.client.Title + ", project"
}

// init is the command that puts the registration right.
func (r registration) init(flags string) string {
	if r.setup.Global {
		flags = " -g" + flags
	}
	return fmt.Sprintf("`%s init --agent %s%s`", config.ProgramName(), r.client.Name, flags)
}

func (e *exam) hooks() {
	anyServed := false
	for _, client := range agent.All() {
		seen := map[string]bool{} // in the home folder both scopes name the same files
		scopes := []registration{e.read(client, true, seen), e.read(client, false, seen)}
		served := slices.ContainsFunc(scopes, func(r registration) bool { return len(r.installed) > 0 })
		for _, r := range scopes {
			if len(r.installed) > 0 {
				e.try(r)
			}
			for _, path := range r.rtk {
				if served {
					e.report(Problem, r.subject(), "RTK's hook is also active in %s; %s replaces it", path, r.init(" --auto-patch"))
				} else {
					e.report(Note, r.subject(), "RTK's hook is in %s; %s replaces it", path, r.init(" --auto-patch"))
				}
			}
		}
		if served && client.Rules != nil {
			e.permissions(client)
		}
		anyServed = anyServed || served
	}
	if !anyServed {
		e.report(Problem, "Agents", "no hook is registered, for you or for this project; run `%s init -g`", config.ProgramName())
	}
}

func (e *exam) read(client agent.Agent, global bool, seen map[string]bool) registration {
	r := registration{client: client, setup: agent.NewSetup(global)}
	r.setup.HookOnly = true
	for _, target := range client.Targets(r.setup) {
		if seen[target.Path] {
			continue
		}
		seen[target.Path] = true
		state, err := target.State()
		if err != nil {
			e.report(Problem, r.subject(), "%v", err)
		}
		if _, hooks := target.Edit.(settings.Hooks); hooks && state.RTK && config.ProgramOnPath("rtk") { // rtk is a link to this binary
			state.RTK, state.Installed, state.Commands = false, true, append(state.Commands, "rtk hook "+client.Name)
		}
		if _, own := target.Edit.(settings.File); own && !state.Installed {
			r.missing = append(r.missing, target.Path)
		}
		if state.Installed {
			r.installed = append(r.installed, target.Path)
		}
		if state.RTK {
			r.rtk = append(r.rtk, target.Path)
		}
		r.commands = append(r.commands, state.Commands...)
	}
	return r
}

func (e *exam) try(r registration) {
	var faults []error
	for _, path := range r.missing {
		faults = append(faults, fmt.Errorf("%s is missing; run %s", path, r.init("")))
	}
	for _, obstacle := range r.client.Obstacles(r.setup) {
		faults = append(faults, errors.New(obstacle))
	}
	well := "the hook in " + r.installed[0] + " answers"
	if len(r.commands) == 0 {
		well = r.installed[0] + " is in place; there is no hook to try"
	}
	for _, command := range slices.Compact(r.commands) {
		err := r.client.Vouch(r.setup, command)
		if err == nil {
			err = r.client.Probe(command, e.dir)
		}
		if errors.Is(err, agent.ErrNotRewritten) {
			if why := e.whyLeft(r.client); why != "" {
				well, err = fmt.Sprintf("%v, as it should: %s", err, why), nil
			}
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w; run %s", r.installed[0], err, r.init("")))
		}
	}
	e.judge(r.subject(), well, faults...)
}

// whyLeft gives the reason for which a sound hook leaves the sample alone, or "".
func (e *exam) whyLeft(client agent.Agent) string {
	switch d := e.host.Before(client.Call(agent.SampleLine, e.dir)); {
	case d.Line != "":
		return ""
	case len(d.Plan.Commands) > 0:
		return cmp.Or(d.Plan.Commands[0].SkipReason, d.Reason)
	default:
		return d.Plan.SkipReason
	}
}

func (e *exam) permissions(client agent.Agent) {
	rules := client.Rules(e.dir)
	if rules.Fault != nil {
		e.report(Problem, client.Title, "the permission rules cannot be read, so no command is rewritten; correct %v", rules.Fault)
	}
	if rule, ok := rules.CatchAllFor(config.ProgramName(), shell.Quote(config.ProgramPath())); ok {
		e.report(Problem, client.Title, "the rule %s allows all of wtk, which can run any command; remove it from %s's settings", rule, client.Title)
	}
}
