package method

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// awkward holds strings that a table could take for something else.
var awkward = []string{
	"", " ", "a", "a b", " a", "a ", "a,b", `"`, `a"b`, `\`, `C:\dir`, "true", "False", "null", "7", "-0", "1e5", "007", "+1", ".5", "NaN",
	"1e999", "0x10", "2024-01-02", "1.2.3", "[1]", "{}", "a[0]", "a.b", "a: b", "x (3 rows):", "(1 rows):", "a\nb", "\t", "\u00a0", "\u2028",
	"é", "日本", "😀", "\ufffd", "<a&b>", "]", "-",
}

var numbers = []json.Number{"0", "-0", "1", "1.0", "1.50", "1E+2", "9007199254740993", "123456789012345678901234567890", "-1e-400"}

type documentMaker struct{ *rand.Rand }

func pick[T any](m documentMaker, from []T) T { return from[m.IntN(len(from))] }

// shape gives a maker of values that are mostly alike.
func (m documentMaker) shape(depth int) func() any {
	switch kind := m.IntN(7); {
	case depth == 0 || kind < 2:
		return func() any {
			return pick(m, []any{nil, true, false, pick(m, numbers), pick(m, awkward), pick(m, awkward), []any{}, map[string]any{}})
		}
	case kind < 5:
		return m.object(depth)
	}
	item := m.object(depth)
	if m.IntN(4) == 0 {
		item = m.shape(depth - 1)
	}
	return func() any {
		items := make([]any, m.IntN(7))
		for i := range items {
			items[i] = item()
		}
		return items
	}
}

func (m documentMaker) object(depth int) func() any {
	keys, fields := make([]string, 1+m.IntN(4)), map[string]func() any{}
	for i := range keys {
		keys[i] = pick(m, awkward)
		fields[keys[i]] = m.shape(depth - 1)
	}
	return func() any {
		object := map[string]any{}
		for _, key := range keys {
			if odds := m.IntN(24); odds == 0 {
				object[key] = nil
			} else if odds > 2 {
				object[key] = fields[key]()
			}
		}
		return object
	}
}

func TestTablesKeepEveryValueAndItsType(t *testing.T) {
	tables := 0
	for seed := range uint64(3000) {
		m := documentMaker{rand.New(rand.NewPCG(seed, 7))}
		want := m.shape(1 + m.IntN(4))()
		text, _ := json.MarshalIndent(want, "", strings.Repeat(" ", m.IntN(3)))
		shown := tabulate(string(text))
		got, err := decodeShown(shown)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: %v\n%s\nbecame\n%s\nwhich reads as\n%#v", seed, err, text, shown, got)
		}
		if !json.Valid([]byte(shown)) {
			tables++
		}
	}
	if tables < 500 {
		t.Errorf("only %d documents had a table", tables)
	}
}

func TestTableForm(t *testing.T) {
	for name, c := range map[string][2]string{
		"paths and types": {
			`{"total": 3, "data": {"users": [{"id": 1, "name": "Ada", "team": {"lead": true}},
			{"id": 9007199254740993, "name": "7", "team": {"lead": null}}, {"id": 1.50, "team": {"lead": false}}]}}`,
			"total: 3\ndata.users (3 rows):\nid,name,team.lead\n1,Ada,true\n9007199254740993,\"7\",null\n1.50,,false",
		},
		"blocks":                {"{\"a\": 1}\n\n{\"a\": 1}\n\n{\"a\": 2}\n", "(3 rows):\na\n1\n1\n2"},
		"two equal lines":       {"{\"a\":1}\n{\"a\":1}", "{\"a\":1}\n{\"a\":1}"},
		"text and its data":     {"{\"a\": 1}\n\n{\"a\":1}", `{"a":1}`},
		"repeated key":          {`[{"a": 1, "a": 2}, {"a": 3}, {"a": 4}]`, `[{"a":1,"a":2},{"a":3},{"a":4}]`},
		"half a surrogate pair": {`[{"a": "\ud800"}, {"a": "\u00e9"}, {"a": "x"}]`, "(3 rows):\na\n\"\\ud800\"\né\nx"},
		"unlike objects":        {`[{"a": 1}, {"b": 2}, {"c": 3}]`, `[{"a":1},{"b":2},{"c":3}]`},
		"cut short":             {`[{"a": 1}, {"a": 2}, {"a": 3}, {"a"`, `[{"a": 1}, {"a": 2}, {"a": 3}, {"a"`},
		"prose after":           {"{\"a\": 1}\nand more", "{\"a\": 1}\nand more"},
		"too deep":              {strings.Repeat("[ ", 600) + strings.Repeat("]", 600), strings.Repeat("[ ", 600) + strings.Repeat("]", 600)},
	} {
		if got := tabulate(c[0]); got != c[1] {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c[1])
		}
	}
}

func BenchmarkTabulate(b *testing.B) {
	var rows []string
	for i := range 10_000 {
		rows = append(rows, fmt.Sprintf(`{"id": %d, "name": "user %d", "team": {"id": %d, "open": true}, "tags": ["a", "b"]}`, i, i, i%7))
	}
	text := "[" + strings.Join(rows, ",\n") + "]"
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		tabulate(text)
	}
}
