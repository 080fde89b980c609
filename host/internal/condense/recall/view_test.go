package recall

import (
	"regexp"
	"testing"
)

func TestGrepGivesContextAsGrepDoes(t *testing.T) {
	const original = "1\n2 hit\n3\n4\n5\n6 hit\n7 hit\n8\n"
	hit := regexp.MustCompile("hit")
	for want, view := range map[string]View{
		"2 hit\n3\n--\n6 hit\n7 hit\n8\n": {Grep: hit, After: 1},
		"1\n2 hit\n--\n5\n6 hit\n7 hit\n": {Grep: hit, Before: 1},
		original:                          {Grep: hit, Before: 2, After: 1},
		"2 hit\n6 hit\n7 hit\n":           {Grep: hit},
		"5\n6 hit\n":                      {Grep: hit, Before: 1, From: 3, Lines: 2},
	} {
		if got := string(view.Apply([]byte(original), []byte(original))); got != want {
			t.Errorf("%+v: got %q, want %q", view, got, want)
		}
	}
}
