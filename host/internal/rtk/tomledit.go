package rtk

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/wtk-project/wtk/internal/tomlfile"
)

// The edits here only insert, so that the user's comments and layout stay.
// Each is checked by parsing the result.

// flatten gives a document's values by dotted key.
func flatten(data []byte) (map[string]any, error) {
	var document map[string]any
	if err := tomlfile.Decode(data, &document); err != nil {
		return nil, err
	}
	flat := map[string]any{}
	var walk func(prefix string, table map[string]any)
	walk = func(prefix string, table map[string]any) {
		for key, value := range table {
			if inner, ok := value.(map[string]any); ok {
				walk(prefix+key+".", inner)
			} else {
				flat[prefix+key] = value
			}
		}
	}
	walk("", document)
	return flat, nil
}

// literal writes a value as TOML.
func literal(value any) string {
	text, _ := toml.Marshal(map[string]any{"v": value}) // it was decoded from TOML
	return strings.TrimSpace(strings.TrimPrefix(string(text), "v = "))
}

// withKey adds table.name to a document.
func withKey(text, key string, value any) (string, bool) {
	table, name, _ := strings.Cut(key, ".")
	line := name + " = " + literal(value) + "\n"
	at := len(text)
	if header := regexp.MustCompile(`(?m)^\x{feff}?[ \t]*\[[ \t]*` + table + `[ \t]*\].*\n`).FindStringIndex(text); header != nil {
		at = header[1]
	} else if line = "[" + table + "]\n" + line; text != "" {
		line = "\n" + line
	}
	return insert(text, at, line, key, value)
}

// withEntries puts entries at the start of a list that holds have.
func withEntries(text, key string, entries, have []any) (string, bool) {
	_, name, _ := strings.Cut(key, ".")
	opening := regexp.MustCompile(`(?m)^[^#\n]*\b` + name + `[ \t]*=[ \t]*\[`).FindStringIndex(text)
	if opening == nil {
		return text, false
	}
	list := literal(entries)
	if list = list[1 : len(list)-1]; len(have) > 0 {
		list += ", "
	}
	return insert(text, opening[1], list, key, slices.Concat(entries, have))
}

// insert reports whether the addition gave key this value and changed nothing else.
func insert(text string, at int, addition, key string, value any) (string, bool) {
	edited := text[:at] + sameLineEnds(text, addition) + text[at:]
	want, _ := flatten([]byte(text))
	want[key] = value
	got, err := flatten([]byte(edited))
	return edited, err == nil && reflect.DeepEqual(got, want)
}

func sameLineEnds(text, addition string) string {
	if strings.Contains(text, "\r\n") {
		return strings.ReplaceAll(addition, "\n", "\r\n")
	}
	return addition
}
