package stats

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/transcript"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/hook/shell"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/registry"
)

// severalCommands is the name of a line on which different programs print.
const severalCommands = "(several commands)"

// A lineInfo is what a report needs to know of a shell line. It shows none of its arguments.
type lineInfo struct {
	name string // the program and subcommand that printed the output
	// producers are the commands that print, each the first of its pipeline.
	producers []producer
	selected  bool // a pipe leads some of the output to another command, such as tail
	viaWtk    bool // the output went through wtk or RTK
	excluded  bool // the configuration or the line's form keeps wtk away
}

// A producer is a command whose output the model reads, whole or through a pipe.
type producer struct {
	words []string // without a leading wtk
	route catalog.Route
	// recall and bypass are set if it was run as `wtk recall` or with `wtk bypass`.
	recall, bypass bool
	// verbatim is set for cat, sed and their like, which print what was asked for.
	verbatim bool
}

// A lineReader describes shell lines.
type lineReader struct {
	planner shell.Planner
	// subcommands counts the rules that give each program a subcommand.
	subcommands map[string]int
	// readers has the programs that a rule knows to only read, at least with some flags.
	readers map[string]bool
}

func newLineReader(plugins *catalog.Catalog, exclude []string) lineReader {
	r := lineReader{shell.Planner{Catalog: plugins, Exclude: exclude}, map[string]int{}, map[string]bool{}}
	for _, plugin := range plugins.Plugins() {
		for _, match := range plugin.Matches {
			for _, pattern := range match.Commands {
				if words := strings.Fields(pattern); len(words) > 1 && isPlainWord(words[1]) {
					r.subcommands[words[0]]++
				} else if match.Effect == registry.ReadOnly && match.Filter == "" {
					r.readers[words[0]] = true
				}
			}
		}
	}
	return r
}

func (r lineReader) describe(call transcript.Call) lineInfo {
	plan := r.planner.Plan(call.Line)
	info := lineInfo{name: unnamed, excluded: plan.SkipReason != ""}
	info.viaWtk = callsWtk(plan) || condense.IsMarked([]byte(lastLine(call.Received))) ||
		call.Replacer != "" && callsWtk(r.planner.Plan(call.Replacer))
	rest, first := call.Line, shell.Command{}
	for _, command := range plan.Commands {
		before, after, _ := strings.Cut(rest, command.Text)
		piped := strings.Contains(strings.ReplaceAll(before, "||", ""), "|") && first.Words != nil
		if rest = after; !piped {
			first = command
		}
		if command.Prints && !isLabel(first) {
			info.producers, info.selected = append(info.producers, r.producer(first.Words)), info.selected || piped
		}
	}
	for i, p := range info.producers {
		if name := r.name(p); i == 0 {
			info.name = name
		} else if name != info.name {
			info.name = severalCommands
		}
	}
	return info
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}

func callsWtk(plan shell.Plan) bool {
	return slices.ContainsFunc(plan.Commands, func(c shell.Command) bool { return shell.IsWtk(c.Words[0]) })
}

// isLabel reports whether a command only prints its own words, as between the parts of a long line.
func isLabel(command shell.Command) bool {
	return command.Words[0] == "echo" || command.Words[0] == "printf"
}

func (r lineReader) producer(words []string) (p producer) {
	if shell.IsWtk(words[0]) && len(words) > 1 {
		words = words[1:]
		switch dashes := slices.Index(words, "--"); {
		case words[0] == "recall":
			p.recall = true
		case words[0] == "run" && dashes > 0 && dashes < len(words)-1:
			words = words[dashes+1:]
		case (words[0] == "bypass" || words[0] == "proxy") && len(words) > 1:
			p.bypass, words = true, words[1:]
		}
	}
	p.words, p.route = words, r.planner.Catalog.Route(words)
	// A manifest knows the whole program as one that only reads, and gives it no filter.
	program := catalog.Program(p.route.Args[0])
	p.verbatim = !p.route.Condenses() && r.subcommands[program] == 0 && r.readers[program]
	return p
}

// name adds the second word only for a program that is known to have
// subcommands. For any other it may be an argument.
func (r lineReader) name(p producer) string {
	switch route := p.route; {
	case p.recall:
		return "wtk recall"
	case route.Tool == "":
		return unnamed
	case len(route.Args) > 1 && r.subcommands[route.Tool] > 1 && isPlainWord(route.Args[1]):
		return route.Tool + " " + route.Args[1]
	default:
		return route.Tool
	}
}

func isPlainWord(word string) bool {
	return word != "" && word[0] != '-' && len(word) <= 20 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz-") == ""
}

// hasFilter reports whether a plugin has a filter for one of the producers.
func (l lineInfo) hasFilter() bool {
	return slices.ContainsFunc(l.producers, func(p producer) bool { return p.route.Condenses() })
}

// lacksFilter reports whether one command printed all, and only the want of a filter keeps it from being condensed.
func (l lineInfo) lacksFilter() bool {
	if len(l.producers) != 1 || l.excluded {
		return false
	}
	return l.producers[0].route.Declined == catalog.NoFilter && !l.producers[0].verbatim
}
