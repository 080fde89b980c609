package main

import (
	"iter"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/jsonscan"
)

// A document is compact JSON with a flat list of its values. A log of 10 MB has a
// million values, and a tree of them would keep the garbage collector busy for seconds.
type document struct {
	text  string
	nodes []node // in the order of the text; the first stands for a missing value
}

type node struct {
	key, start, end int32 // the key, if any, and its colon are text[key:start]
	after           int32 // the index of the first node that is not inside this one
}

// A value is a part of a document.
type value struct {
	doc   *document
	index int32
}

// readDocuments returns each JSON document in text, or nil if text holds anything else.
func readDocuments(text string) (roots []value) {
	if compact, err := jsonscan.Compact(text); err == nil {
		return []value{indexValues(compact)}
	}
	for !sdk.Blank(text) {
		first, rest, err := jsonscan.ParseFirst(text)
		if err != nil {
			return nil
		}
		roots, text = append(roots, indexValues(first.Compact())), rest
	}
	return roots
}

// indexValues returns the root of text, which must be valid JSON without white space.
func indexValues(text string) value {
	const bytesPerValue = 12 // few logs are denser
	nodes := make([]node, 1, len(text)/bytesPerValue+2)
	var open []int32
	for at, key := 0, 0; at < len(text); {
		start := at
		switch text[at] {
		case ',':
			at++
			key = at
			continue
		case '}', ']':
			at++
			closed := &nodes[open[len(open)-1]]
			closed.end, closed.after, open = int32(at), int32(len(nodes)), open[:len(open)-1]
			continue
		case '{', '[':
			at++
			open = append(open, int32(len(nodes)))
		case '"':
			for at++; text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
			if at++; at < len(text) && text[at] == ':' {
				at++
				continue
			}
		default:
			for at < len(text) && text[at] != ',' && text[at] != '}' && text[at] != ']' {
				at++
			}
		}
		nodes = append(nodes, node{int32(key), int32(start), int32(at), int32(len(nodes) + 1)})
		key = at
	}
	return value{&document{text, nodes}, 1}
}

// raw returns the value's JSON, or "" if it is missing.
func (v value) raw() string {
	n := &v.doc.nodes[v.index]
	return v.doc.text[n.start:n.end]
}

// label returns the `"key":` of an object's member, or "".
func (v value) label() string {
	n := &v.doc.nodes[v.index]
	return v.doc.text[n.key:n.start]
}

// key returns the key of an object's member, or "". It decodes nothing, so one that is spelt with escapes is unknown.
func (v value) key() string {
	if n := &v.doc.nodes[v.index]; n.key < n.start {
		return v.doc.text[n.key+1 : n.start-2]
	}
	return ""
}

func (v value) missing() bool { return v.index == 0 }

// is reports whether the value starts with opener, which is '{', '[' or '"'.
func (v value) is(opener byte) bool {
	return v.index != 0 && v.doc.text[v.doc.nodes[v.index].start] == opener
}

// text decodes a string. It returns the JSON of any other value.
func (v value) text() string {
	raw := v.raw()
	if !v.is('"') {
		return raw
	}
	if strings.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	return jsonscan.Value{Kind: jsonscan.String, Raw: raw}.Text()
}

// items yields an array's elements or an object's members.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		for i := v.index + 1; i < v.doc.nodes[v.index].after && yield(value{v.doc, i}); {
			i = v.doc.nodes[i].after
		}
	}
}

// get follows keys through nested objects, taking the last of a repeated key.
func (v value) get(keys ...string) value {
	nodes := v.doc.nodes
	for _, key := range keys {
		i, end := v.index+1, nodes[v.index].after
		for v.index = 0; i < end; i = nodes[i].after {
			if n := &nodes[i]; int(n.start-n.key) == len(key)+len(`"":`) && (value{v.doc, i}).key() == key {
				v.index = i
			}
		}
	}
	return v
}
