package table_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/sdk/table"
)

func TestSqueeze(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"single words":          {"NAME   AGE\nweb    3d", "NAME AGE\nweb 3d"},
		"words in last cell":    {"NAME   NOTE\nweb    is  up", "NAME NOTE\nweb is  up"},
		"cell with a space":     {"STATUS   NAME\nUp 2h    web", "STATUS\tNAME\nUp 2h\tweb"},
		"empty inner cell":      {"ID   PORTS   NAME\na1           web", "ID\tPORTS\tNAME\na1\t\tweb"},
		"empty first cell":      {"ID   NAME\n     web", "ID\tNAME\n\tweb"},
		"empty last cell":       {"ID   NAME   PORTS\na1   web    ", "ID NAME PORTS\na1 web"},
		"characters, not bytes": {"CMD    NAME\n\"a…\"   web", "CMD NAME\n\"a…\" web"},
		"stray line":            {"NAME   AGE\nwarning:   it is  late\nweb    3d", "NAME AGE\nwarning:   it is  late\nweb 3d"},
		"indented":              {"  A    B\n  1    2\nnext  x", " A B\n 1 2\nnext  x"},
		"set to the right":      {"NAME   SIZE\nweb      1G\ndb      2G", "NAME SIZE\nweb 1G\ndb      2G"},
		"one column":            {"NAME\na   b", "NAME\na   b"},
	} {
		lines := strings.Split(c.text, "\n")
		if got := strings.Join(table.Header(lines[0]).Squeeze(lines), "\n"); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRuler(t *testing.T) {
	for line, want := range map[string]bool{
		"----+-----": true, "+====+": true, "├───┼──┤": true, "  ----  ---": true, "|:---|---:|": true,
		"": false, "| - | - |": false, "│   │   │": false, "--- a/file": false,
	} {
		if table.Ruler(line) != want {
			t.Errorf("Ruler(%q) is not %v", line, want)
		}
	}
}

func TestBoxed(t *testing.T) {
	for line, want := range map[string][]string{
		"| a b |   | c |": {"a b", "", "c"},
		" a | b ":         {"a", "b"},
		"│ a|b │ c │":     {"a|b", "c"},
		"|":               {"", ""},
		"plain":           nil,
	} {
		if got := table.Boxed(line); !slices.Equal(got, want) {
			t.Errorf("Boxed(%q) = %q, want %q", line, got, want)
		}
	}
}
