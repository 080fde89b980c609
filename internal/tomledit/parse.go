package tomledit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A statement is a table's header or an assignment, with its offsets in the document.
type statement struct {
	table             Table  // that it opens or stands in
	path              string // an assignment's full dotted key; "" for a header
	start, value, end int    // value is where an assignment's value starts
	inline            bool   // it stands inside { braces }
}

// parse returns the statements of doc in order, up to the first syntax error.
func parse(doc []byte) []statement {
	offset := textStart(doc)
	var statements []statement
	var table Table
	seen := map[string]int{}
	var parser unstable.Parser
	for parser.Reset(doc[offset:]); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			header := statement{table: table, path: table.Name}
			statements = append(statements, assignments(doc, offset, node, header)...)
			continue
		}
		name, end := keyOf(node)
		table = Table{name, seen[name]}
		seen[name]++
		statements = append(statements, statement{table: table, start: offset + end, end: offset + end})
	}
	return statements
}

// assignments returns the statement for node, then those inside its value if that is an inline table.
func assignments(doc []byte, offset int, node *unstable.Node, parent statement) []statement {
	name, keyEnd := keyOf(node)
	s := statement{table: parent.table, path: join(parent.path, name), inline: parent.inline}
	s.start = offset + int(node.Raw.Offset)
	s.end = s.start + int(node.Raw.Length)
	s.value = s.end - len(bytes.TrimLeft(doc[offset+keyEnd:s.end], " \t="))
	all := []statement{s}
	if value := node.Value(); value.Kind == unstable.InlineTable {
		s.inline = true
		for members := value.Children(); members.Next(); {
			all = append(all, assignments(doc, offset, members.Node(), s)...)
		}
	}
	return all
}

// keyOf returns a node's dotted key and the offset of its end. The key is in
// lower case, since the decoder ignores the case of a field's name.
func keyOf(node *unstable.Node) (name string, end int) {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		name, end = join(name, strings.ToLower(string(part.Data))), int(part.Raw.Offset+part.Raw.Length)
	}
	return name, end
}

func join(table, key string) string { return strings.TrimPrefix(table+"."+key, ".") }

// find returns the assignment of key in table, however its dotted name is split between header and key.
func find(doc []byte, table Table, key string) (statement, bool) {
	for _, s := range parse(doc) {
		if s.path == join(table.Name, key) && s.table.Index == table.Index {
			return s, true
		}
	}
	return statement{}, false
}

// linesOf returns the header of table and the assignments that start a line under it.
func linesOf(doc []byte, table Table) []statement {
	return slices.DeleteFunc(parse(doc), func(s statement) bool { return s.table != table || s.inline })
}

// lines returns the offsets of the whole lines that the statement stands on, with their line end.
func (s statement) lines(doc []byte) (start, end int) {
	start = max(bytes.LastIndexByte(doc[:s.start], '\n')+1, textStart(doc))
	if length := bytes.IndexByte(doc[s.end:], '\n'); length >= 0 {
		return start, s.end + length + 1
	}
	return start, len(doc)
}

// textStart returns the length of the document's byte-order mark, or 0.
func textStart(doc []byte) int { return len(doc) - len(bytes.TrimPrefix(doc, []byte("\ufeff"))) }
