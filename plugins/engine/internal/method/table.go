package method

import (
	"errors"
	"strconv"
	"strings"
	"unicode"

	"github.com/wtk-project/wtk/sdk/jsonscan"
)

const (
	minRows = 3
	// maxPathDepth is how far down a table is looked for, and how far a column's name reaches.
	maxPathDepth = 8
)

// outline writes v as tables, for its arrays of like objects, and lines of
// "path: JSON". It gives nil if v holds no table.
//
//	total: 3
//	data.users (3 rows):
//	id,name,team.lead
//	1,Ada,true
//	2,"7",null
//	3,,false
//
// A cell is JSON, but a string that can be nothing else has no quotes. An empty
// cell is a key that the object lacks.
func outline(path string, v jsonscan.Value, depth int) []string {
	if depth > maxPathDepth || len(v.Items) == 0 || v.Kind == jsonscan.Object && repeatsKey(v) {
		return nil
	}
	if lines := table(path, v); lines != nil {
		return lines
	}
	paths, parts, found := make([]string, len(v.Items)), make([][]string, len(v.Items)), false
	for i, item := range v.Items {
		if v.Kind == jsonscan.Array {
			paths[i] = path + "[" + strconv.Itoa(i) + "]"
		} else {
			paths[i] = extend(path, item)
		}
		parts[i] = outline(paths[i], item, depth+1)
		found = found || parts[i] != nil
	}
	if !found {
		return nil
	}
	var lines []string
	for i, part := range parts {
		if part == nil {
			part = []string{paths[i] + ": " + v.Items[i].Compact()}
		}
		lines = append(lines, part...)
	}
	return lines
}

// extend adds a member's key to a path, in quotes unless it is a plain word.
func extend(path string, member jsonscan.Value) string {
	name := member.RawKey[1 : len(member.RawKey)-1]
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-$@", r)
	}
	if name == "" || strings.ContainsFunc(name, odd) {
		name = member.RawKey
	}
	if path == "" {
		return name
	}
	return path + "." + name
}

func repeatsKey(object jsonscan.Value) bool {
	seen := make(map[string]bool, len(object.Items))
	for _, member := range object.Items {
		seen[member.Key()] = true
	}
	return len(seen) < len(object.Items)
}

// A column holds one value for each row; nil where the row lacks the key.
type column struct {
	name   string
	key    string // the last key in its name, as it was written
	values []*jsonscan.Value
}

// table gives the heading and rows of an array of like objects, or nil.
func table(path string, array jsonscan.Value) []string {
	if array.Kind != jsonscan.Array || len(array.Items) < minRows {
		return nil
	}
	whole := column{values: make([]*jsonscan.Value, len(array.Items))}
	for i := range array.Items {
		whole.values[i] = &array.Items[i]
	}
	columns := whole.split(0)
	if columns == nil {
		return nil
	}
	cells := make([]string, len(columns))
	for i, c := range columns {
		cells[i] = c.name
	}
	lines := []string{strings.TrimLeft(path+" ("+strconv.Itoa(len(array.Items))+" rows):", " "), strings.Join(cells, ",")}
	for row := range array.Items {
		for i, c := range columns {
			cells[i] = cell(c.values[row])
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return lines
}

// split gives a column for each key of c's objects. It gives nil unless all of
// c's values are objects, none empty, that fill two cells in three.
func (c column) split(depth int) []column {
	filled := 0
	for _, v := range c.values {
		if v != nil && (v.Kind != jsonscan.Object || len(v.Items) == 0) {
			return nil
		} else if v != nil {
			filled += len(v.Items)
		}
	}
	var keys []column
	index := map[string]int{}
	for row, v := range c.values {
		for i := 0; v != nil && i < len(v.Items); i++ {
			member := &v.Items[i]
			at, known := index[member.Key()]
			if !known {
				if 2*(len(keys)+1)*len(c.values) > 3*filled {
					return nil
				}
				at, index[member.Key()] = len(keys), len(keys)
				keys = append(keys, column{extend(c.name, *member), member.RawKey, make([]*jsonscan.Value, len(c.values))})
			}
			if keys[at].values[row] != nil || keys[at].key != member.RawKey {
				return nil // the key is repeated, or spelt in two ways
			}
			keys[at].values[row] = member
		}
	}
	var columns []column
	for _, key := range keys {
		parts := []column{key}
		if depth < maxPathDepth {
			if inner := key.split(depth + 1); inner != nil {
				parts = inner
			}
		}
		columns = append(columns, parts...)
	}
	return columns
}

func cell(v *jsonscan.Value) string {
	switch {
	case v == nil:
		return ""
	case v.Kind == jsonscan.Array || v.Kind == jsonscan.Object:
		return v.Compact()
	case v.Kind == jsonscan.String && onlyText(v.Text()):
		return v.Text()
	}
	return v.Raw
}

// onlyText reports whether a string cannot be taken for anything else without its quotes.
func onlyText(text string) bool {
	unsafe := func(r rune) bool {
		return r == ',' || r == '"' || r == '\\' || r == unicode.ReplacementChar || !unicode.IsPrint(r)
	}
	if text == "" || text[0] == '[' || text[0] == '{' || text != strings.TrimSpace(text) || strings.ContainsFunc(text, unsafe) {
		return false
	}
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") || strings.EqualFold(text, "null") {
		return false
	}
	_, err := strconv.ParseFloat(text, 64)
	return errors.Is(err, strconv.ErrSyntax)
}
