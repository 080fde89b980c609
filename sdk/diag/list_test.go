package diag

import (
	"testing"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/sdktest"
)

func listAll(doc *sdk.Doc) {
	Group(doc.Lines(), func(lines sdk.Span, i int, list *List) int {
		if d, ok := Parse(lines.Text[i]); ok {
			list.Add(lines.At(i), d)
		} else if sdk.Indent(lines.Text[i]) == 1 {
			list.Detail(lines.At(i), lines.Text[i])
		} else {
			return 0
		}
		return 1
	})
}

func TestList(t *testing.T) {
	const long, folder = "the result of this call is never used", "/home/dev/projects/warehouse/services/stock/"
	for name, c := range map[string]struct{ text, want string }{
		"alone":                   {" stray\na.c:1: p\n note\n", "[unchanged]\n"},
		"by file":                 {"a.c:1: p\nb.c:2: q\na.c:3: r\n note\n", "a.c:\n1: p\n3: r\n note\nb.c:2: q\n"},
		"by message":              {"a.c:1: p\na.c:2: q\na.c:3:4: p\n", "a.c:\n1, 3:4: p\n2: q\n"},
		"blank lines":             {"\na.c:1: p\n\na.c:2: p\n\nend\n\n", "\na.c:1, 2: p\nend\n\n"},
		"an unknown continuation": {"a.c:1: p\nb.c:2: q\na.c:3: r\n  more\n", "[unchanged]\n"},
		"each file in its order":  {"a.c:1: p\nb.c:1: q\nb.c:2: p\n", "a.c:1: p\nb.c:\n1: q\n2: p\n"},
		"equal ones":              {"a.c:1: p\na.c:1: p\n", "a.c:1 (2 times): p\n"},
		"other details":           {"a.c:1: p\n x\na.c:2: p\n y\n", "a.c:\n1: p\n x\n2: p\n y\n"},
		"another line":            {"a.c:1: p\nother\na.c:2: p\n", "[unchanged]\n"},
		"a short message":         {"a.c:1: p\nb.c:2: p\n", "[unchanged]\n"},
		"across files": {
			"a.c:1: " + long + "\n x\nb.c:2: " + long + "\n x\na.c:3: " + long + "\n x\n", long + "\n in a.c:1, 3\n in b.c:2\n x\n",
		},
		"one folder": {
			folder + "a.c:1: p\n" + folder + "b/b.c:2: q\n" + folder + "c.c:3: r\n", "In " + folder + ":\na.c:1: p\nb/b.c:2: q\nc.c:3: r\n",
		},
	} {
		if got := sdktest.Text(sdk.Edit(listAll), "", c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
