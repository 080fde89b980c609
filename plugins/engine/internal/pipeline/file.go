package pipeline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// schema is the version of the pipeline file's format.
const schema = 1

// A File is a pipeline file as the host read it.
type File struct{ Name, Text string }

// A document is one file's content. It counts only if it has no faults.
type document struct {
	name     string
	disabled bool
	shadow   bool
	minSize  *int
	rules    []rule
	chains   []*node // the tables under [method], cut down to their names and steps
	patches  []*node // the tables under [override]
	faults   []fault
}

// A rule chooses steps for the results that meet its conditions.
type rule struct {
	name, file string
	line       int
	site, kind string // a site of "" is both; the kind may be anyKind
	when       []condition
	use        []*node // as written
	steps      []step
	disabled   bool
	shadow     bool
	carryOn    bool // later rules add their steps
}

func (d *document) refuse(n *node, message string) {
	d.faults = append(d.faults, fault{n.line, message})
}

// unknown refuses a key, by cause if it is one of RTK's.
func (d *document) unknown(n *node, prefix, known string) {
	if why := unsupported(prefix + n.key); why != "" {
		d.refuse(n, strconv.Quote(prefix+n.key)+" is not supported: "+why+"; remove it")
	} else {
		d.refuse(n, "unknown key "+strconv.Quote(prefix+n.key)+"; use one of: "+known)
	}
}

func (d *document) table(n *node) []*node {
	if !n.isTable() {
		d.refuse(n, strconv.Quote(n.key)+" must be a table")
		return nil
	}
	return n.items
}

func (d *document) flag(n *node) bool {
	if n.kind != unstable.Bool {
		d.refuse(n, strconv.Quote(n.key)+" must be true or false")
	}
	return n.text == "true"
}

func (d *document) text(n *node) string {
	if n.kind != unstable.String {
		d.refuse(n, strconv.Quote(n.key)+" must be a string in quotes")
	}
	return n.text
}

func (d *document) number(n *node) int {
	value, err := strconv.ParseInt(n.text, 0, 64)
	if n.kind != unstable.Integer || err != nil {
		d.refuse(n, strconv.Quote(n.key)+" must be a whole number")
	}
	return int(value)
}

// names reads a string or a list of them.
func (d *document) names(n *node) []*node {
	return slices.DeleteFunc(slices.Clone(n.values()), func(item *node) bool { d.text(item); return item.kind != unstable.String })
}

func (d *document) read(root *node) {
	for _, n := range root.items {
		if n.key == "schema_version" && d.number(n) != schema && n.kind == unstable.Integer {
			d.refuse(n, "the file has schema_version "+n.text+" and this engine reads "+strconv.Itoa(schema)+"; upgrade wtk")
			return
		}
	}
	for _, n := range root.items {
		switch n.key {
		case "schema_version":
		case "pipeline":
			d.readHeading(n)
		case "guards":
			d.readGuards(n)
		case "method":
			d.readChains(n)
		case "override":
			d.patches = d.table(n)
		case "hook":
			d.readSite(n, "after_tool", AfterTool, append(kinds(), anyKind))
		case "proxy":
			d.readSite(n, "request", Proxy, []string{"tool_result", anyKind})
		default:
			d.unknown(n, "", "schema_version, pipeline, hook, proxy, method, override, guards")
		}
	}
}

func (d *document) readHeading(table *node) {
	for _, n := range d.table(table) {
		switch n.key {
		case "name", "description":
			d.text(n)
		case "enabled":
			d.disabled = !d.flag(n)
		case "shadow":
			d.shadow = d.flag(n)
		case "extends":
			for _, base := range d.names(n) {
				if !slices.Contains([]string{builtinName, "rtk:default", "rtk:posthook"}, base.text) {
					d.refuse(base, "extends "+strconv.Quote(base.text)+" is not supported: the one built-in pipeline is "+builtinName+", which always applies; remove it")
				}
			}
		default:
			d.unknown(n, "pipeline.", "name, description, enabled, shadow, extends")
		}
	}
}

func (d *document) readGuards(table *node) {
	for _, n := range d.table(table) {
		switch n.key {
		case "min_size":
			d.minSize = new(d.number(n))
		case "never_worse":
			if !d.flag(n) && n.kind == unstable.Bool {
				d.refuse(n, "never_worse = false is not supported: wtk never sends more than the original; remove it")
			}
		default:
			d.unknown(n, "guards.", "min_size, never_worse")
		}
	}
}

func (d *document) readChains(table *node) {
	for _, named := range d.table(table) {
		chain := &node{key: named.key, line: named.line}
		for _, n := range d.table(named) {
			if n.key == "chain" {
				chain.items = d.names(n)
			} else {
				d.unknown(n, "method."+named.key+".", "chain")
			}
		}
		if len(chain.items) == 0 {
			d.refuse(named, "method "+strconv.Quote(named.key)+` has no steps; add chain = ["ansi"]`)
		}
		d.chains = append(d.chains, chain)
	}
}

// readSite reads the rule lists under [[hook.after_tool.*]] or [[proxy.request.*]].
func (d *document) readSite(top *node, event, site string, lists []string) {
	for _, n := range d.table(top) {
		if n.key != event {
			d.unknown(n, top.key+".", event)
			continue
		}
		prefix := top.key + "." + event + "."
		for _, list := range d.table(n) {
			switch {
			case !slices.Contains(lists, list.key):
				d.unknown(list, prefix, strings.Join(lists, ", "))
			case !list.isList():
				d.refuse(list, "a rule needs double brackets; write [["+prefix+list.key+"]]")
			default:
				for _, table := range list.items {
					d.readRule(table, site, list.key)
				}
			}
		}
	}
}

func (d *document) readRule(table *node, site, kind string) {
	r := rule{name: kind + "-line-" + strconv.Itoa(table.line), file: d.name, line: table.line, site: site, kind: kind}
	faults := len(d.faults)
	if !d.amend(&r, table) && len(d.faults) == faults {
		d.refuse(table, "rule "+strconv.Quote(r.name)+` does nothing; add use = ["METHOD"] or action = "passthrough"`)
	}
	d.rules = append(d.rules, r)
}

// amend sets the keys that table has, and reports whether they say what to do.
func (d *document) amend(r *rule, table *node) (acts bool) {
	for _, n := range d.table(table) {
		if n.key == "use" || n.key == "action" {
			if acts {
				d.refuse(n, "a rule has use or action, not both; remove one")
			}
			acts, r.use = true, nil
		}
		switch n.key {
		case "name":
			if r.name = d.text(n); r.name == "" || strings.ContainsFunc(r.name, func(c rune) bool { return c < ' ' }) {
				d.refuse(n, "a rule's name must be one line of text")
			}
		case "description":
			d.text(n)
		case "when":
			r.when = d.conditions(n, "")
		case "use":
			r.use = d.names(n)
		case "action":
			if action := d.text(n); action != "passthrough" {
				d.refuse(n, "action "+strconv.Quote(action)+` is not supported: a rule only changes a result; write use = ["METHOD"] or action = "passthrough"`)
			}
		case "enabled":
			r.disabled = !d.flag(n)
		case "shadow":
			r.shadow = d.flag(n)
		case "continue":
			r.carryOn = d.flag(n)
		default:
			d.unknown(n, "", "name, description, when, use, action, enabled, shadow, continue")
		}
	}
	return acts
}
