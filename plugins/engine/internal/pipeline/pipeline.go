// Package pipeline reads pipeline files and chooses the steps for a tool's result.
package pipeline

import (
	"cmp"
	_ "embed"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/wtk-project/wtk/plugins/engine/internal/method"
)

const (
	builtinName    = "wtk:default"
	defaultMinSize = 512
	// maxSteps bounds a rule's chain once its named chains are spelt out.
	maxSteps = 16
)

//go:embed default.toml
var builtin string

// A step is a built-in method, or a plugin's filter that the host runs.
type step struct {
	name   string
	filter bool
}

// A Pipeline is the rules in force, in the order in which they are tried.
type Pipeline struct {
	rules   []rule
	chains  map[string][]step
	minSize int
	filters []string
	files   []*document // all but the built-in one
}

// Load merges files over the built-in pipeline, a later one winning. A file with
// a fault is dropped by itself. filters names those of the installed plugins.
func Load(files []File, filters []string) *Pipeline {
	p := &Pipeline{chains: map[string][]step{}, minSize: defaultMinSize, filters: filters}
	p.add(File{builtinName, builtin})
	for i, r := range p.rules {
		if r.site == AfterTool {
			p.rules[i].site = ""
		}
	}
	for _, file := range files {
		p.files = append(p.files, p.add(file))
	}
	return p
}

func (p *Pipeline) add(file File) *document {
	d := &document{name: file.Name}
	root, err := parseTree(file.Text)
	if syntax, ok := errors.AsType[*fault](err); ok {
		d.faults = []fault{*syntax}
	} else if err != nil {
		d.faults = []fault{{1, err.Error()}}
	} else {
		d.read(root)
		if merged := p.with(d); len(d.faults) == 0 && !d.disabled {
			*p = merged
		}
	}
	slices.SortStableFunc(d.faults, func(a, b fault) int { return cmp.Compare(a.line, b.line) })
	return d
}

// with gives p with d merged over it, and adds to d's faults on the way.
func (p Pipeline) with(d *document) Pipeline {
	p.chains, p.rules = maps.Clone(p.chains), slices.Clone(p.rules)
	if d.minSize != nil && !d.shadow {
		p.minSize = *d.minSize
	}
	for _, chain := range d.chains {
		if _, taken := method.Named(chain.key); taken {
			d.refuse(chain, strconv.Quote(chain.key)+" is a built-in method; give the chain another name")
		}
	}
	spelling := speller{Pipeline: &p, d: d, done: map[string]bool{}}
	for _, chain := range d.chains {
		spelling.chain(chain)
	}
	for _, patch := range d.patches {
		at := slices.IndexFunc(p.rules, func(r rule) bool { return r.name == patch.key })
		if at < 0 {
			d.refuse(patch, "there is no earlier rule named "+strconv.Quote(patch.key)+" to override; `wtk pipeline show` lists them")
			continue
		}
		r := p.rules[at]
		if d.amend(&r, patch) {
			r.steps = spelling.steps(r.use)
		}
		if !d.shadow {
			p.rules[at] = r
		} else if r.shadow = true; !r.disabled { // the rule as it was stays in force
			p.rules = slices.Insert(p.rules, at, r)
		}
	}
	own := slices.Clone(d.rules)
	for i := range own {
		r := &own[i]
		r.steps, r.shadow = spelling.steps(r.use), r.shadow || d.shadow
		if !r.shadow {
			p.rules = slices.DeleteFunc(p.rules, func(old rule) bool { return old.name == r.name && old.site == r.site })
		}
	}
	fallback := func(r rule) string { return strconv.FormatBool(r.kind == anyKind) }
	slices.SortStableFunc(own, func(a, b rule) int { return cmp.Compare(fallback(a), fallback(b)) })
	p.rules = append(own, p.rules...)
	return p
}

// A speller turns the names in one file into steps.
type speller struct {
	*Pipeline
	d    *document
	done map[string]bool // by name of the file's chains; false while one is being spelt
}

func (s speller) chain(chain *node) {
	if _, met := s.done[chain.key]; !met {
		s.done[chain.key] = false
		s.chains[chain.key] = s.steps(chain.items)
		s.done[chain.key] = true
	}
}

func (s speller) steps(names []*node) []step {
	var steps []step
	for _, n := range names {
		steps = slices.Compact(append(steps, s.named(n)...))
		if len(steps) > maxSteps {
			s.d.refuse(n, "the chain has more than "+strconv.Itoa(maxSteps)+" steps; shorten it")
			return nil
		}
	}
	return steps
}

func (s speller) named(n *node) []step {
	name := n.text
	if _, ok := method.Named(name); ok {
		return []step{{name: name}}
	}
	if done, met := s.done[name]; met && !done {
		s.d.refuse(n, "chain "+strconv.Quote(name)+" leads back to itself; remove this step")
		return nil
	}
	if at := slices.IndexFunc(s.d.chains, func(chain *node) bool { return chain.key == name }); at >= 0 {
		s.chain(s.d.chains[at])
	}
	if steps, ok := s.chains[name]; ok {
		return steps
	}
	switch why := unsupportedMethod(name); {
	case slices.Contains(s.filters, name):
		return []step{{name, true}}
	case s.d.name == builtinName: // it does without a bundled filter that is missing
	case why != "":
		s.d.refuse(n, "method "+strconv.Quote(name)+" is not supported: "+why+"; remove it")
	default:
		s.d.refuse(n, "no method or installed filter is named "+strconv.Quote(name)+"; `wtk methods list` names them")
	}
	return nil
}
