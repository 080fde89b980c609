package stats

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/transcript"
	"github.com/wtk-project/wtk/host/internal/hook/shell"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/registry"
)

// A class says what can be known about a call's output.
type class int

const (
	served     class = iota // it went through wtk or RTK
	replayable              // it is all from one command that has a filter
	compound                // several commands printed it, and at least one has a filter
	cut                     // it has a filter, but the log holds only part of it
	unfiltered              // it is from one command that has no filter
	leftAlone
)

type verdict struct {
	class   class
	command shell.Command // for a replayable call
	name    string        // program and subcommand, for a replayable or unfiltered one
}

type judge struct {
	planner shell.Planner
	// subcommands counts the rules that give each program a subcommand.
	subcommands map[string]int
}

func newJudge(planner shell.Planner) judge {
	j := judge{planner, map[string]int{}}
	for _, plugin := range planner.Catalog.Plugins() {
		for _, match := range plugin.Matches {
			for _, pattern := range match.Commands {
				if words := strings.Fields(pattern); len(words) > 1 && isPlainWord(words[1]) {
					j.subcommands[words[0]]++
				}
			}
		}
	}
	return j
}

func (j judge) verdict(call transcript.Call) verdict {
	plan := j.planner.Plan(call.Line)
	if callsWtk(plan) || call.Replacer != "" && callsWtk(j.planner.Plan(call.Replacer)) {
		return verdict{class: served}
	}
	command, sole := plan.SingleProducer()
	switch {
	case sole && call.Cut:
		return verdict{class: cut}
	case sole:
		return verdict{replayable, command, command.Route.Tool}
	case len(plan.Wrapped()) > 0:
		return verdict{class: compound}
	}
	if source, ok := j.source(plan); ok && !j.printsAsAsked(source.Route) {
		return verdict{class: unfiltered, name: j.name(source.Route)}
	}
	return verdict{class: leftAlone}
}

func callsWtk(plan shell.Plan) bool {
	return slices.ContainsFunc(plan.Commands, func(c shell.Command) bool { return shell.IsWtk(c.Words[0]) })
}

// source gives the one command whose lines the agent read, if a plugin could serve it.
func (j judge) source(plan shell.Plan) (shell.Command, bool) {
	prints := func(c shell.Command) bool { return c.Prints }
	at := slices.IndexFunc(plan.Commands, prints)
	if at < 0 || slices.ContainsFunc(plan.Commands[at+1:], prints) {
		return shell.Command{}, false
	}
	for at > 0 && j.planner.Catalog.Selects(plan.Commands[at].Words) && strings.Contains(plan.Line, "|") {
		at--
	}
	alone := j.planner.Plan(plan.Commands[at].Text).Commands
	return plan.Commands[at], len(alone) == 1 && alone[0].SkipReason == catalog.NoFilter
}

// printsAsAsked holds for cat, sed and their like: a manifest knows the whole
// program as one that only reads, and gives it no filter.
func (j judge) printsAsAsked(route catalog.Route) bool {
	return route.Effect == registry.ReadOnly && j.subcommands[catalog.Program(route.Args[0])] == 0
}

// name adds the second word only for a program that is known to have
// subcommands. For any other it may be an argument.
func (j judge) name(route catalog.Route) string {
	if len(route.Args) > 1 && j.subcommands[route.Tool] > 1 && isPlainWord(route.Args[1]) {
		return route.Tool + " " + route.Args[1]
	}
	return route.Tool
}

func isPlainWord(word string) bool {
	return word != "" && word[0] != '-' && len(word) <= 20 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz-") == ""
}
