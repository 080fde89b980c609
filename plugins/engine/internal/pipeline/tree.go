package pipeline

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// maxNesting is far beyond what the format needs.
const maxNesting = 16

// A node is a TOML value that knows its key and line, which go-toml's decoder
// would forget. A table's or an array's contents are its items.
type node struct {
	key   string
	line  int
	kind  unstable.Kind
	text  string
	items []*node
}

// A fault is something wrong on one line of a file.
type fault struct {
	line    int
	message string
}

func (f *fault) Error() string { return "line " + strconv.Itoa(f.line) + ": " + f.message }

// A treeBuilder turns the parser's flat run of expressions into nodes.
type treeBuilder struct {
	lineEnds []int
	index    map[slot]*node
}

type slot struct {
	table *node
	key   string
}

func parseTree(text string) (*node, error) {
	data := []byte(strings.TrimPrefix(text, "\ufeff"))
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, &fault{1, "the file holds NUL bytes, as UTF-16 does; save it as UTF-8"}
	}
	b := treeBuilder{index: map[slot]*node{}}
	for at, c := range data {
		if c == '\n' {
			b.lineEnds = append(b.lineEnds, at)
		}
	}
	root := &node{kind: unstable.Table, line: 1}
	current := root
	var parser unstable.Parser
	for parser.Reset(data); parser.NextExpression(); {
		var err error
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			err = b.assign(current, expression, 0)
		} else {
			current, err = b.open(root, expression)
		}
		if err != nil {
			return nil, err
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		at := min(cap(data)-cap(syntax.Highlight), len(data)) // the highlight is a slice of data
		return nil, &fault{b.lineAt(at), "this is not TOML: " + syntax.Message}
	}
	return root, parser.Error()
}

func (b *treeBuilder) lineAt(offset int) int {
	before, _ := slices.BinarySearch(b.lineEnds, offset)
	return before + 1
}

// reach follows a dotted key from table, and makes what is missing of it. A node
// that it makes is of no kind yet.
func (b *treeBuilder) reach(table *node, expression *unstable.Node) (at *node, line int, err error) {
	at = table
	depth := 0
	for keys := expression.Key(); keys.Next(); depth++ {
		key := string(keys.Node().Data)
		line = b.lineAt(int(keys.Node().Raw.Offset))
		if at.kind == unstable.ArrayTable {
			at = at.items[len(at.items)-1]
		}
		if depth > maxNesting {
			return nil, line, tooDeep(line)
		} else if at.kind != unstable.Invalid && at.kind != unstable.Table {
			return nil, line, twice(at, line)
		}
		next := b.index[slot{at, key}]
		if next == nil {
			next = &node{key: key, line: line}
			b.index[slot{at, key}], at.items = next, append(at.items, next)
		}
		at = next
	}
	return at, line, nil
}

func twice(n *node, line int) error {
	return &fault{line, strconv.Quote(n.key) + " is already set on line " + strconv.Itoa(n.line) + "; remove one of the two"}
}

func tooDeep(line int) error {
	return &fault{line, "this is nested more than " + strconv.Itoa(maxNesting) + " levels deep; flatten it"}
}

// open handles a [table] or [[array]] heading, and gives the table that it starts.
func (b *treeBuilder) open(root *node, heading *unstable.Node) (*node, error) {
	n, line, err := b.reach(root, heading)
	switch {
	case err != nil:
		return nil, err
	case heading.Kind == unstable.Table && n.kind == unstable.Invalid:
		n.kind = unstable.Table
		return n, nil
	case heading.Kind == unstable.ArrayTable && (n.kind == unstable.ArrayTable || n.kind == unstable.Invalid && len(n.items) == 0):
		n.kind, n.items = unstable.ArrayTable, append(n.items, &node{key: n.key, line: line, kind: unstable.Table})
		return n.items[len(n.items)-1], nil
	}
	return nil, twice(n, line)
}

func (b *treeBuilder) assign(table *node, pair *unstable.Node, depth int) error {
	n, line, err := b.reach(table, pair)
	if err != nil {
		return err
	}
	if n.kind != unstable.Invalid || len(n.items) > 0 {
		return twice(n, line)
	}
	return b.fill(n, pair.Value(), depth)
}

func (b *treeBuilder) fill(n *node, value *unstable.Node, depth int) (err error) {
	if depth > maxNesting {
		return tooDeep(n.line)
	}
	n.kind, n.text = value.Kind, string(value.Data)
	if value.Kind == unstable.InlineTable {
		n.kind = unstable.Table
	}
	for children := value.Children(); err == nil && children.Next(); {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			err = b.assign(n, child, depth+1)
		} else {
			item := &node{key: n.key, line: n.line}
			if child.Raw.Length > 0 {
				item.line = b.lineAt(int(child.Raw.Offset))
			}
			n.items, err = append(n.items, item), b.fill(item, child, depth+1)
		}
	}
	return err
}

// isTable also accepts a table that only a longer key has implied.
func (n *node) isTable() bool { return n.kind == unstable.Table || n.kind == unstable.Invalid }

func (n *node) isList() bool { return n.kind == unstable.Array || n.kind == unstable.ArrayTable }

// values gives a list's items, or the value alone.
func (n *node) values() []*node {
	if n.isList() {
		return n.items
	}
	return []*node{n}
}
