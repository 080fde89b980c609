package pipeline

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/plugins/engine/internal/method"
	"github.com/wtk-project/wtk/sdk"
)

func (r rule) origin() string {
	if r.file == builtinName {
		return "built in"
	}
	return r.file + ":" + strconv.Itoa(r.line)
}

func spell(steps []step) string {
	if len(steps) == 0 {
		return "passthrough"
	}
	names := make([]string, len(steps))
	for i, s := range steps {
		names[i] = s.name
	}
	return strings.Join(names, " > ")
}

// Faults lists what is wrong with the files that were dropped, as FILE:LINE: CAUSE.
func (p *Pipeline) Faults() []string {
	var lines []string
	for _, d := range p.files {
		for _, f := range d.faults {
			lines = append(lines, d.name+":"+strconv.Itoa(f.line)+": "+f.message)
		}
	}
	return slices.Compact(lines)
}

// Sound gives a line for each file without a fault.
func (p *Pipeline) Sound() []string {
	var lines []string
	for _, d := range p.files {
		if line := d.name + ": ok, " + sdk.Count(len(d.rules), "rule"); len(d.faults) == 0 && d.disabled {
			lines = append(lines, line+", turned off")
		} else if len(d.faults) == 0 {
			lines = append(lines, line)
		}
	}
	if len(p.files) == 0 {
		return []string{"No pipeline files; the built-in rules apply."}
	}
	return lines
}

func (p *Pipeline) dropped() []string {
	if faults := p.Faults(); len(faults) > 0 {
		return slices.Concat([]string{"", "Dropped for these faults:"}, indented(faults))
	}
	return nil
}

func indented(lines []string) []string {
	for i := range lines {
		lines[i] = "  " + lines[i]
	}
	return lines
}

// Show describes the files and the rules in force.
func (p *Pipeline) Show() []string {
	lines := append(p.Sound(), "", "Rules, in the order tried on results of "+strconv.Itoa(p.minSize)+" bytes or more:")
	for _, r := range p.rules {
		where := map[string]string{"": "after a tool and in the proxy", AfterTool: "after a tool", Proxy: "in the proxy"}[r.site]
		heading := "  " + r.name + " (" + r.origin() + "): " + strings.Replace(r.kind, "tool_result", anyKind, 1) + ", " + where
		for i, set := range []bool{r.disabled, r.shadow, r.carryOn} {
			if set {
				heading += ", " + []string{"turned off", "shadow mode", "continues"}[i]
			}
		}
		lines = append(lines, heading)
		for _, c := range r.when {
			lines = append(lines, "    when "+c.String())
		}
		lines = append(lines, "    use  "+spell(r.steps))
	}
	return append(lines, p.dropped()...)
}

// Explain gives a result's facts, and what each rule made of them.
func (p *Pipeline) Explain(r Result) []string {
	f := factsOf(r)
	lines := []string{"Facts:"}
	for name := range strings.SplitSeq(factNames, ", ") {
		if value, ok := f.get(name); ok {
			lines = append(lines, "  "+name+" = "+value)
		}
	}
	if r.Text == "" { // the call alone is asked about
		p.minSize = 0
	}
	d := p.decide(f)
	if len(d.trace) > 0 {
		lines = slices.Concat(lines, []string{"Rules:"}, indented(d.trace))
	}
	for _, shadow := range d.shadows {
		lines = append(lines, "Measured only: "+spell(shadow.steps))
	}
	switch {
	case d.left != "":
		lines = append(lines, "Left as it is: "+d.left)
	case d.live == nil:
		lines = append(lines, "Left as it is: no rule applies")
	default:
		lines = append(lines, "Steps: "+spell(d.live.steps))
	}
	return append(lines, p.dropped()...)
}

// Methods lists every name that a rule can use.
func (p *Pipeline) Methods() []string {
	row := func(name, text string) string { return "  " + name + strings.Repeat(" ", max(14-len(name), 1)) + text }
	lines := []string{"Methods:"}
	for _, m := range method.All() {
		if m.Hides {
			m.Summary += " (marked, and kept for recall)"
		}
		lines = append(lines, row(m.Name, m.Summary))
	}
	lines = append(lines, "", "Chains:")
	for _, name := range slices.Sorted(maps.Keys(p.chains)) {
		lines = append(lines, row(name, spell(p.chains[name])))
	}
	lines = append(lines, "", "Filters of installed plugins:")
	for names := range slices.Chunk(p.filters, 8) {
		lines = append(lines, "  "+strings.Join(names, " "))
	}
	return lines
}
