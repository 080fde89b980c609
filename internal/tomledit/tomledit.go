// Package tomledit changes single values in TOML files that people edit. Every
// other byte stays: comments, order, line ends and a byte-order mark.
package tomledit

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/wtk-project/wtk/internal/tomlfile"
)

// ErrLayout is the error for a document that is not TOML, or whose layout has no
// place for the change, such as a new key of a table that is written in braces.
var ErrLayout = errors.New("its layout leaves no safe place for the change")

// A Table is where a key stands. The zero value is the top of the document.
// Names of tables and keys are given in lower case, and match in any.
type Table struct {
	Name  string
	Index int // which of several [[Name]] tables, from 0
}

// Literal returns value as it is written in TOML.
func Literal(value any) string {
	text, _ := toml.Marshal(map[string]any{"v": value}) // callers pass only what TOML can hold
	return strings.TrimSpace(strings.TrimPrefix(string(text), "v = "))
}

// Set returns doc with key set to value. A new key follows the table's last one,
// and a [table] that is missing is added at the end.
func Set(doc []byte, table Table, key string, value any) ([]byte, error) {
	if s, ok := find(doc, table, key); ok {
		return replace(doc, s.value, s.end, quotedLike(doc, value, s))
	}
	lines := linesOf(doc, table)
	line := key + " = " + quotedLike(doc, value, lines...) + "\n"
	switch {
	case len(lines) > 0:
		_, end := lines[len(lines)-1].lines(doc)
		return insertLines(doc, end, line)
	case table == Table{}:
		return insertLines(doc, textStart(doc), line)
	case table.Index > 0:
		return nil, ErrLayout
	case len(doc) == 0:
		return Append(doc, "["+table.Name+"]\n"+line)
	}
	return Append(doc, "\n["+table.Name+"]\n"+line)
}

// Prepend returns doc with items at the start of the list that key holds.
func Prepend(doc []byte, table Table, key string, items []any) ([]byte, error) {
	s, ok := find(doc, table, key)
	var old struct{ List []any }
	if !ok || tomlfile.Decode(slices.Concat([]byte("list = "), doc[s.value:s.end]), &old) != nil {
		return nil, ErrLayout
	}
	text := Literal(items)
	if text = text[1 : len(text)-1]; len(old.List) > 0 {
		text += ", "
	}
	return replace(doc, s.value+1, s.value+1, text)
}

// Delete returns doc without the line of key, which need not be there.
func Delete(doc []byte, table Table, key string) ([]byte, error) {
	s, ok := find(doc, table, key)
	if !ok {
		return doc, nil
	} else if s.inline {
		return nil, ErrLayout
	}
	start, end := s.lines(doc)
	return replace(doc, start, end, "")
}

// DeleteTable returns doc without a table's header and keys. Comments on lines of their own stay.
func DeleteTable(doc []byte, table Table) ([]byte, error) {
	lines := linesOf(doc, table)
	if len(lines) == 0 {
		return nil, ErrLayout
	}
	for _, s := range slices.Backward(lines) {
		start, end := s.lines(doc)
		doc = slices.Concat(doc[:start], doc[end:])
	}
	return checked(doc)
}

// Append returns doc followed by lines, such as a new table.
func Append(doc []byte, lines string) ([]byte, error) { return insertLines(doc, len(doc), lines) }

func insertLines(doc []byte, at int, lines string) ([]byte, error) {
	if at > textStart(doc) && doc[at-1] != '\n' {
		lines = "\n" + lines
	}
	if bytes.Contains(doc, []byte("\r\n")) {
		lines = strings.ReplaceAll(lines, "\n", "\r\n")
	}
	return replace(doc, at, at, lines)
}

func replace(doc []byte, start, end int, text string) ([]byte, error) {
	return checked(slices.Concat(doc[:start], []byte(text), doc[end:]))
}

func checked(doc []byte) ([]byte, error) {
	if tomlfile.Decode(doc, new(map[string]any)) != nil {
		return nil, ErrLayout
	}
	return doc, nil
}

// quotedLike returns value's literal, in double quotes if one of the neighbours has them.
func quotedLike(doc []byte, value any, neighbours ...statement) string {
	literal := Literal(value)
	doubleQuoted := func(s statement) bool { return s.path != "" && doc[s.value] == '"' }
	if literal[0] == '\'' && !strings.ContainsAny(literal, `"\`) && slices.ContainsFunc(neighbours, doubleQuoted) {
		return `"` + literal[1:len(literal)-1] + `"`
	}
	return literal
}
