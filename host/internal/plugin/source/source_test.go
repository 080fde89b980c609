package source

import (
	"strings"
	"testing"
)

var spellings = map[string]Source{
	"bazel@>= 1.2, < 2":                       {Kind: Indexed, Name: "bazel", Constraint: ">= 1.2, < 2"},
	"./my filter":                             {Place: "/project/my filter"},
	"a-1.0.0.tar.gz":                          {Place: "/project/a-1.0.0.tar.gz"},
	"https://example.com/a.tar.gz#sha256=ab":  {Kind: URL, Place: "https://example.com/a.tar.gz", SHA256: "ab"},
	"https://example.com/a.git":               {Kind: Git, Place: "https://example.com/a.git"},
	"git@example.com:team/a#v1":               {Kind: Git, Place: "git@example.com:team/a", Ref: "v1"},
	"git+https://example.com/a#:filters/make": {Kind: Git, Place: "https://example.com/a", Folder: "filters/make"},
	"index+./site":                            {Kind: Indexed, Place: "/project/site"},
}

var refusals = map[string]string{
	"git+--quiet":                          "not the address",
	"git+ssh://-v/a":                       "not the address",
	"git+helper::a":                        "not the address",
	"git+https://example.com/a#--quiet":    "not a branch",
	"git+https://example.com/a#main:../up": "not a folder",
	"https://me:word@example.com/a.tar.gz": "me:xxxxx@",
}

func TestParse(t *testing.T) {
	for text, want := range spellings {
		got, err := Parse(text, "/project")
		if err != nil || got != want {
			t.Errorf("%s: %+v, %v", text, got, err)
		}
		if again, _ := Parse(got.RelativeTo("/project"), "/project"); got.Name == "" && again != got {
			t.Errorf("%s is stored as %s", text, got.RelativeTo("/project"))
		}
	}
	for text, cause := range refusals {
		if _, err := Parse(text, "/project"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", text, err, cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range refusals {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Parse(text, "/project"); err == nil && s.Kind == Git && (strings.HasPrefix(s.Place, "-") || strings.HasPrefix(s.Ref, "-")) {
			t.Errorf("%q would reach git as an option", text)
		}
	})
}
