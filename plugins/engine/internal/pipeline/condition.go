package pipeline

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A condition is one key of a rule's "when".
type condition struct {
	fact, test string // the test is the key's suffix, or "" for equality
	wanted     []string
	patterns   []*regexp.Regexp
}

// Longer suffixes come first.
var tests = []string{"_not_in", "_in", "_starts_with", "_matches", "_gte", "_gt", "_lte", "_lt"}

func isComparison(test string) bool {
	return strings.HasPrefix(test, "_g") || strings.HasPrefix(test, "_l")
}

func (d *document) conditions(table *node, prefix string) []condition {
	var all []condition
	for _, n := range d.table(table) {
		if n.isTable() && (prefix != "" || n.key == "input") {
			all = append(all, d.conditions(n, prefix+n.key+".")...)
		} else {
			all = append(all, d.condition(n, prefix+n.key))
		}
	}
	return all
}

func (d *document) condition(n *node, key string) condition {
	c := condition{fact: key}
	for _, test := range tests {
		if fact, ok := strings.CutSuffix(key, test); ok && unsupportedFact(key) == "" {
			c.fact, c.test = fact, test
			break
		}
	}
	kind, known := factKind(c.fact)
	switch why := unsupportedFact(c.fact); {
	case why != "":
		d.refuse(n, "fact "+strconv.Quote(c.fact)+" is not supported: "+why)
		return c
	case !known:
		d.refuse(n, "unknown fact "+strconv.Quote(key)+"; use one of: "+factNames)
		return c
	case isComparison(c.test) && (kind == unstable.String || kind == unstable.Bool || n.isList()):
		d.refuse(n, strconv.Quote(key)+" can only compare a count, such as bytes, with one number")
		return c
	case isComparison(c.test):
		kind = unstable.Integer
	}
	for _, value := range n.values() {
		c.wanted = append(c.wanted, d.operand(value, kind))
		d.checkChoice(value, c)
		if c.test == "_matches" {
			pattern, err := regexp.Compile(value.text)
			if err != nil {
				d.refuse(value, strconv.Quote(key)+": "+err.Error())
			}
			c.patterns = append(c.patterns, pattern)
		}
	}
	if c.fact == "extension" && c.patterns == nil {
		for i, extension := range c.wanted {
			c.wanted[i] = strings.ToLower(strings.TrimPrefix(extension, "."))
		}
	}
	return c
}

func (d *document) operand(value *node, kind unstable.Kind) string {
	switch {
	case kind == unstable.Integer:
		return strconv.Itoa(d.number(value))
	case kind == unstable.Bool:
		return strconv.FormatBool(d.flag(value))
	case kind == unstable.String || value.isTable() || value.isList():
		return d.text(value)
	}
	return value.text
}

// checkChoice refuses a value that a fact never has, since its rule would silently never apply.
func (d *document) checkChoice(value *node, c condition) {
	choices := map[string][]string{"kind": kinds(), "format": formats()}[c.fact]
	if choices != nil && (c.test == "" || strings.HasSuffix(c.test, "_in")) && !slices.Contains(choices, value.text) {
		d.refuse(value, "there is no "+c.fact+" "+strconv.Quote(value.text)+"; use one of: "+strings.Join(choices, ", "))
	}
}

func (c condition) holds(f *facts) bool {
	if c.fact == "input_missing" {
		return !slices.ContainsFunc(c.wanted, func(key string) bool { _, ok := f.get("input." + key); return ok })
	}
	value, ok := f.get(c.fact)
	if !ok {
		return c.test == "_not_in"
	}
	switch c.test {
	case "", "_in":
		return slices.Contains(c.wanted, value)
	case "_not_in":
		return !slices.Contains(c.wanted, value)
	case "_starts_with":
		return slices.ContainsFunc(c.wanted, func(prefix string) bool { return strings.HasPrefix(value, prefix) })
	case "_matches":
		return slices.ContainsFunc(c.patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(value) })
	}
	have, err := strconv.ParseFloat(value, 64)
	bound, _ := strconv.ParseFloat(c.wanted[0], 64)
	if have == bound {
		return err == nil && strings.HasSuffix(c.test, "e")
	}
	return err == nil && have > bound == strings.HasPrefix(c.test, "_g")
}

func (c condition) String() string {
	if len(c.wanted) == 1 {
		return c.fact + c.test + " = " + c.wanted[0]
	}
	return c.fact + c.test + " = [" + strings.Join(c.wanted, ", ") + "]"
}
