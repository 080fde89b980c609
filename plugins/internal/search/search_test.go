package search

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestEveryMatchHoldsALiteral(t *testing.T) {
	for pattern, want := range map[string][]string{
		`TODO|FIXME`:            {"todo", "fixme"},
		`func New\|type Cart`:   {"func new", "type cart"},
		`colou?r_name`:          {"r_name"},
		`^\s*import [a-z]+ as`:  {"import "},
		`\bload_(user|order)s?`: {"load_", "order"},
		`ab{0,2}cde`:            {"cde"},
		`error|.`:               nil,
	} {
		if got := literalsOf([]string{pattern}, false); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}

func TestALongHitKeepsItsPlaceAndEveryMatch(t *testing.T) {
	filler := strings.Repeat("é=1;", 900)
	line := "dist/app.min.js:1:" + filler + "loadCart(a)" + filler + "LOADCART(b)" + filler
	query, _ := Parse([]string{"rg", "-ni", `loadCart\(`, "dist"})
	got := query.Clip(line)
	for _, kept := range []string{"dist/app.min.js:1:", ";loadCart(a)é", ";LOADCART(b)é", " characters …]"} {
		if !strings.Contains(got, kept) {
			t.Errorf("%q is not in %s", kept, got)
		}
	}
	if len(got) > 1000 || !utf8.ValidString(got) {
		t.Errorf("%d bytes are left: %s", len(got), got)
	}
	for _, args := range [][]string{{"rg", "-v", "loadCart"}, {"rg", "[A-Z]+"}, {"rg", "=1"}, {"rg", "absent"}} {
		if query, _ := Parse(args); query.Clip(line) != line {
			t.Errorf("%q: a line was clipped although its matches are not known or fill it", args)
		}
	}
}
