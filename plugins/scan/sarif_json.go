package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk/jsonscan"
)

var missing jsonscan.Value

// get is like Value.Get, but copies no value and decodes no key, which is most of the work on a large log.
// A key that is spelt with escapes is not found, and so is shown as an unknown one.
func get(value *jsonscan.Value, keys ...string) *jsonscan.Value {
	for _, key := range keys {
		object := value
		value = &missing
		for i := range object.Items {
			if hasKey(&object.Items[i], key) {
				value = &object.Items[i]
			}
		}
	}
	return value
}

func hasKey(member *jsonscan.Value, key string) bool {
	return len(member.RawKey) == len(key)+2 && member.RawKey[1:len(key)+1] == key
}

// element returns the item at the given index, or a missing value.
func element(items []jsonscan.Value, index *jsonscan.Value) *jsonscan.Value {
	if i, err := strconv.Atoi(index.Raw); err == nil && i >= 0 && i < len(items) {
		return &items[i]
	}
	return &missing
}

// isUnset reports whether value is absent or empty, or is the -1 that SARIF gives to an index, offset or rank that has none.
func isUnset(value *jsonscan.Value) bool {
	switch value.Kind {
	case jsonscan.Missing:
		return true
	case jsonscan.Array, jsonscan.Object:
		return len(value.Items) == 0
	}
	return value.Kind == jsonscan.Number && (value.Raw == "-1" || value.Raw == "-1.0") && takesMinusOne(value.RawKey)
}

func takesMinusOne(key string) bool {
	return key == `"id"` || key == `"index"` || key == `"rank"` || strings.HasSuffix(key, `Index"`) || strings.HasSuffix(key, `Offset"`)
}

// appendOthers appends, as JSON, what value holds besides the known members.
// Of a repeated key only the last is known, since get reads that one.
func appendOthers(notes []string, value *jsonscan.Value, known ...string) []string {
	if value.Kind != jsonscan.Object && value.Kind != jsonscan.Missing {
		return append(notes, value.Compact())
	}
	start, seen := len(notes), uint(0)
	for i := len(value.Items) - 1; i >= 0; i-- {
		member, k := &value.Items[i], 0
		for k < len(known) && !hasKey(member, known[k]) {
			k++
		}
		if k < len(known) && seen&(1<<k) == 0 {
			seen |= 1 << k
		} else if !isUnset(member) {
			var text strings.Builder
			writeMember(&text, member)
			notes = append(notes, text.String())
		}
	}
	slices.Reverse(notes[start:])
	return notes
}

// writeMember writes JSON without what is unset, with a plain message as its text and a plain location as "file:line:column".
func writeMember(text *strings.Builder, value *jsonscan.Value) {
	if hasKey(value, "physicalLocation") && isPlainLocation(value) {
		text.WriteString(`"at":"` + place(get(value, "artifactLocation"), get(value, "region")) + `"`)
		return
	}
	if value.RawKey != "" {
		text.WriteString(value.RawKey)
		text.WriteByte(':')
	}
	if hasKey(value, "message") && len(value.Items) == 1 && hasKey(&value.Items[0], "text") {
		value = &value.Items[0]
	}
	if len(value.Items) == 0 {
		text.WriteString(value.Compact())
		return
	}
	text.WriteByte(value.Raw[0])
	start := text.Len()
	for i := range value.Items {
		if item := &value.Items[i]; item.RawKey == "" || !isUnset(item) {
			if text.Len() > start {
				text.WriteByte(',')
			}
			writeMember(text, item)
		}
	}
	text.WriteByte(value.Raw[len(value.Raw)-1])
}

func isPlainLocation(physical *jsonscan.Value) bool {
	file := get(physical, "artifactLocation")
	others := appendOthers(nil, physical, "artifactLocation", "region", "contextRegion")
	others = appendOthers(others, file, "uri", "uriBaseId", "index")
	others = appendOthers(others, get(physical, "region"), lineMembers...)
	uri := get(file, "uri")
	return len(others) == 0 && uri.Kind == jsonscan.String && !strings.Contains(uri.Raw, `\`)
}
