package tomledit

import (
	"errors"
	"testing"

	"github.com/wtk-project/wtk/internal/tomlfile"
)

const refused = "(refused)"

func check(t *testing.T, edit func([]byte) ([]byte, error), edits map[string]string) {
	t.Helper()
	for before, want := range edits {
		after, err := edit([]byte(before))
		if errors.Is(err, ErrLayout) {
			after = []byte(refused)
		}
		if string(after) != want {
			t.Errorf("%q became %q, want %q", before, after, want)
		}
	}
}

var topLevelEdits = map[string]string{
	"":                                 "k = 'new'\n",
	"k = \"old\" # mine\nz = 1\n":      "k = \"new\" # mine\nz = 1\n",
	"\ufeff  'K'='' \r\n":              "\ufeff  'K'='new' \r\n",
	"\ufeff[t]\n":                      "\ufeffk = 'new'\n[t]\n",
	"# k = 'x'\r\na = \"b\"":           "# k = 'x'\r\na = \"b\"\r\nk = \"new\"\r\n",
	"a = '''\nk = 1\n'''\nk = [\n1]\n": "a = '''\nk = 1\n'''\nk = 'new'\n",
	"a = 1 # one\n\n[t]\nk = 2\n":      "a = 1 # one\nk = 'new'\n\n[t]\nk = 2\n",
	"not TOML":                         refused,
}

func TestSet(t *testing.T) {
	check(t, func(doc []byte) ([]byte, error) { return Set(doc, Table{}, "k", "new") }, topLevelEdits)
	check(t, func(doc []byte) ([]byte, error) { return Set(doc, Table{Name: "t"}, "k", 5) }, map[string]string{
		"":                        "[t]\nk = 5\n",
		"a = '''\n[t]\n'''":       "a = '''\n[t]\n'''\n\n[t]\nk = 5\n",
		"[ t ] # kept\r\n[u]\r\n": "[ t ] # kept\r\nk = 5\r\n[u]\r\n",
		"t.k = 1\n":               "t.k = 5\n",
		"t = { a = 1, k = 2 }":    "t = { a = 1, k = 5 }",
		"t = { a = 1 }":           refused,
	})
	check(t, func(doc []byte) ([]byte, error) { return Set(doc, Table{"t", 1}, "k", 5) }, map[string]string{
		"[[t]]\nk = 1\n[[t]]\nk = 2\n": "[[t]]\nk = 1\n[[t]]\nk = 5\n",
		"t = [{}, {}]":                 refused,
	})
}

func TestPrepend(t *testing.T) {
	check(t, func(doc []byte) ([]byte, error) { return Prepend(doc, Table{Name: "t"}, "k", []any{"a"}) }, map[string]string{
		"[t]\nk = [\n 'b', # why\n]": "[t]\nk = ['a', \n 'b', # why\n]",
		"t.k = [ # none\n]":          "t.k = ['a' # none\n]",
		"t.k = 'b'":                  refused,
	})
}

func TestDelete(t *testing.T) {
	check(t, func(doc []byte) ([]byte, error) { return Delete(doc, Table{}, "k") }, map[string]string{
		"\ufeffk = [\r\n1]\r\na = 2": "\ufeffa = 2",
		"[t]\nk = 1":                 "[t]\nk = 1",
	})
	check(t, func(doc []byte) ([]byte, error) { return DeleteTable(doc, Table{"t", 1}) }, map[string]string{
		"[[t]]\na = 1\n[[t]]\n# why\na = {b = 2}\n# next\n[[t]]\n": "[[t]]\na = 1\n# why\n# next\n[[t]]\n",
		"[[t]]\n": refused,
	})
}

func FuzzSet(f *testing.F) {
	for doc := range topLevelEdits {
		f.Add(doc, "a\"b'\n[t]")
	}
	f.Fuzz(func(t *testing.T, doc, value string) {
		var before, after map[string]any
		edited, err := Set([]byte(doc), Table{}, "k", value)
		if err != nil || tomlfile.Decode([]byte(doc), &before) != nil {
			return
		}
		if err := tomlfile.Decode(edited, &after); err != nil || len(after) < len(before) {
			t.Errorf("%q became %q: %v", doc, edited, err)
		}
	})
}
