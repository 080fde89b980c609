package pipeline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/plugins/engine/internal/method"
	"github.com/wtk-project/wtk/sdk"
)

// maxShadows bounds the measuring that one result waits for.
const maxShadows = 3

// A choice is the steps that one rule, or several that continue, chose.
type choice struct {
	name  string
	steps []step
}

// A decision is what the rules make of one result.
type decision struct {
	live    *choice
	shadows []choice
	left    string   // why no rule was tried
	trace   []string // what became of each rule that was
}

func (r rule) serves(f *facts) bool {
	return (r.site == "" || r.site == f.Site) && slices.Contains([]string{anyKind, "tool_result", f.values["kind"]}, r.kind)
}

// exempt says why no rule may touch a result, or gives "".
func (p *Pipeline) exempt(f *facts) string {
	switch {
	case len(f.Text) < p.minSize:
		return "it is under the min_size of " + strconv.Itoa(p.minSize) + " bytes"
	case f.values["kind"] == "read" && f.values["whole_file"] == "false":
		return "it is a range of a file's lines"
	case f.values["is_rtk_command"] == "true" || condensed(f.Text):
		return "it has been through wtk"
	}
	return ""
}

// condensed spots wtk's marker. An agent may have numbered it, or added a few lines after it.
func condensed(text string) bool {
	end := text[max(0, len(text)-1024):]
	return slices.ContainsFunc(sdk.ExactLines(end), func(line string) bool {
		line = strings.TrimLeft(line, "0123456789:. \t")
		return strings.HasPrefix(line, "[wtk: ") && strings.Contains(line, " recall ") && strings.HasSuffix(line, "]")
	})
}

func (p *Pipeline) decide(f *facts) decision {
	d := decision{left: p.exempt(f)}
	for _, r := range p.rules {
		if d.left != "" || !r.serves(f) {
			continue
		}
		note := func(verdict string) { d.trace = append(d.trace, r.name+" ("+r.origin()+"): "+verdict) }
		missed := slices.IndexFunc(r.when, func(c condition) bool { return r.disabled || !c.holds(f) })
		switch {
		case r.disabled:
			note("is turned off")
		case missed >= 0:
			note("needs " + r.when[missed].String())
		case r.shadow && len(d.shadows) == maxShadows:
			note("is past the limit of " + strconv.Itoa(maxShadows) + " shadow rules for one result")
		case r.shadow:
			note("applies in shadow mode")
			d.shadows = append(d.shadows, choice{r.name, r.steps})
		default:
			note("applies")
			if d.live == nil {
				d.live = &choice{name: r.name}
			}
			if d.live.steps = slices.Compact(slices.Concat(d.live.steps, r.steps)); !r.carryOn {
				return d
			}
		}
	}
	return d
}

// Plan gives the lines of the reply to a pipeline-plan request.
func (p *Pipeline) Plan(r Result) []string {
	f := factsOf(r)
	d := p.decide(f)
	var lines []string
	if len(p.Faults()) > 0 {
		lines = append(lines, "dropped")
	}
	if hints, ok := p.hints(f); ok {
		lines = append(lines, strings.Join(append([]string{"only"}, hints...), " "))
	}
	for _, shadow := range d.shadows {
		lines = append(lines, shadow.lines("shadow", f)...)
	}
	if d.live != nil {
		lines = append(lines, d.live.lines("rule", f)...)
	}
	return lines
}

// lines joins neighbouring methods, since each line is a trip to the sandbox.
func (c choice) lines(verb string, f *facts) []string {
	lines, steps := []string{verb + " " + c.name}, c.steps
	if len(steps) > 0 && f.values["kind"] == "read" {
		steps = slices.Compact(append(slices.Clone(steps), step{name: method.Notice}))
	}
	for i, s := range steps {
		switch {
		case s.filter:
			lines = append(lines, "filter "+s.name)
		case i > 0 && !steps[i-1].filter:
			lines[len(lines)-1] += " " + s.name
		default:
			lines = append(lines, "apply "+s.name)
		}
	}
	return lines
}

// hints gives words of which this tool's input must hold one for any rule to
// apply, so that the host need not ask about every source file that is read.
func (p *Pipeline) hints(f *facts) (words []string, ok bool) {
	settled := func(c condition) bool { return slices.Contains([]string{"agent", "tool", "kind", "server"}, c.fact) }
	for _, r := range p.rules {
		never := slices.ContainsFunc(r.when, func(c condition) bool { return settled(c) && !c.holds(f) })
		if never || r.disabled || len(r.steps) == 0 || !r.serves(f) {
			continue
		}
		at := slices.IndexFunc(r.when, func(c condition) bool { return c.hints() != nil })
		if at < 0 {
			return nil, false
		}
		words = append(words, r.when[at].hints()...)
	}
	return words, true
}

func (c condition) hints() []string {
	// JSON may spell any other character as an escape.
	odd := func(word string) bool {
		return !sdk.Only(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789._-")
	}
	switch {
	case c.test != "" && c.test != "_in":
	case c.fact == "format" && slices.Equal(c.wanted, []string{"lockfile"}):
		return method.Lockfiles()
	case (c.fact == "basename" || c.fact == "extension") && !slices.ContainsFunc(c.wanted, odd):
		return c.wanted
	}
	return nil
}
