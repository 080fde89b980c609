package main

import (
	"slices"
	"strings"
)

// isUnset reports whether v is absent or empty, or is the -1 that SARIF gives to an index, offset or
// rank that has none.
func isUnset(v value) bool {
	switch v.raw() {
	case "", "[]", "{}":
		return true
	case "-1", "-1.0":
		key := v.key()
		return key == "id" || key == "index" || key == "rank" || strings.HasSuffix(key, "Index") ||
			strings.HasSuffix(key, "Offset")
	}
	return false
}

// appendOthers appends, as JSON, what v holds besides the known members.
// If a known key is repeated it appends all of v, since get reads only the last.
func appendOthers(notes []string, v value, known ...string) []string {
	if !v.is('{') && !v.missing() {
		return append(notes, v.raw())
	}
	seen := uint(0)
	for member := range v.items() {
		k := slices.Index(known, member.key())
		switch {
		case k >= 0 && seen&(1<<k) == 0:
			seen |= 1 << k
		case k >= 0:
			return append(notes, v.raw())
		case !isUnset(member):
			var text strings.Builder
			writeMember(&text, member)
			notes = append(notes, text.String())
		}
	}
	return notes
}

// writeMember writes JSON without what is unset, with a plain message as its text and a plain location
// as "file:line:column".
func writeMember(text *strings.Builder, v value) {
	if v.key() == "physicalLocation" && isPlainLocation(v) {
		text.WriteString(`"at":"` + place(v.get("artifactLocation"), v.get("region")) + `"`)
		return
	}
	text.WriteString(v.label())
	if v.key() == "message" && v.raw() == `{"text":`+v.get("text").raw()+"}" {
		v = v.get("text")
	}
	raw := v.raw()
	if !v.is('{') && !v.is('[') {
		text.WriteString(raw)
		return
	}
	text.WriteByte(raw[0])
	start := text.Len()
	for item := range v.items() {
		if v.is('[') || !isUnset(item) {
			if text.Len() > start {
				text.WriteByte(',')
			}
			writeMember(text, item)
		}
	}
	text.WriteByte(raw[len(raw)-1])
}

func isPlainLocation(physical value) bool {
	file := physical.get("artifactLocation")
	others := appendOthers(nil, physical, "artifactLocation", "region", "contextRegion")
	others = appendOthers(others, file, "uri", "uriBaseId", "index")
	others = appendOthers(others, physical.get("region"), lineMembers...)
	uri := file.get("uri")
	return len(others) == 0 && uri.is('"') && !strings.Contains(uri.raw(), `\`)
}
