package tomlfile

import (
	"strings"
	"testing"
)

func TestErrorsNameTheCauseAndTheFix(t *testing.T) {
	var into struct {
		Schema int
		Names  []string
		Flags  map[string][]string
		Items  []struct{ Name string }
	}
	for text, want := range map[string]string{
		"# note\rschema = 1\r":        "save it with LF or CRLF",
		"schema = 1\rnames = []\r":    "save it with LF or CRLF",
		"names = []\nschema =\u00a01": "line 2: it has a non-breaking space",
		"schema = '1'":                "a whole number",
		"names = 'a'":                 "a list in [brackets]",
		"items = 'a'":                 "a list in [brackets]",
		"flags = 'a'":                 "a table",
		"names = [1]":                 "text in quotes",
	} {
		if err := Decode([]byte(text), &into); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
