package main

import (
	"slices"
	"strings"
	"testing"
)

func TestMinimalRemovesCommentsAndNeverEntersAString(t *testing.T) {
	// The lines that say DROP must go, and no other.
	for file, text := range map[string]string{
		"a.rs":   "// DROP\nlet g = \"src/*.rs\";\nlet q = '\"';\nfn f<'a>() {}\nlet s = r#\"\n// \"text\n\n\"#;\n/* DROP\n DROP */\nend();\n",
		"a.go":   "//go:build unix\n// DROP\r\nvar s = `\\\n// text\n\\`\n/* a */ x := 1 /* b\nc */\n// DROP\n",
		"a.ts":   "const r = /`[/*]/;\n// DROP\nconst s = `${f({}, `\n// text\n`)}\n// text\n`;\n// DROP\n",
		"a.py":   "#!/usr/bin/env python\n# DROP\ns = '''\n# text\n\n'''\nt = '#' # it's\n# DROP\n",
		"a.sh":   "cat <<-'END'\n# text\n\tEND\n# DROP\necho $# \"\n# text\n\"\n",
		"a.rb":   "a << b\n# DROP\ns = <<~SQL\n  # text\nSQL\n",
		"a.yaml": "run: |\n  # text\n\n  make\n",
		"bad.py": "# kept, as the file cannot be followed\ns = '''\n",
	} {
		want := slices.DeleteFunc(strings.SplitAfter(text, "\n"), func(line string) bool { return strings.Contains(line, "DROP") })
		expect(t, shown("read", file, text, "level=minimal"), strings.Join(want, ""))
	}
}

const cart = `package shop;

import java.util.List;

/** Not a class Comment. */
public class Cart {
    private int total;

    public void add(int price) {
        if (price > 0) {
            total += price;
        }
    }
}`

func TestReadKeepsTrueLineNumbers(t *testing.T) {
	for options, want := range map[string]string{
		"level=none":                     cart,
		"max-lines=14":                   cart,
		"head-lines=2":                   "package shop;\n\n",
		"tail-lines=2 line-numbers=true": "13\t    }\n14\t}",
		"max-lines=2":                    "6\tpublic class Cart {\n9\t    public void add(int price) {\n",
		"level=aggressive":               "1\tpackage shop;\n3\timport java.util.List;\n6\tpublic class Cart {\n9\t    public void add(int price) {\n",
		"level=most":                     "[error: level is \"most\"; use none, minimal or aggressive]\n",
	} {
		expect(t, shown("read", "src/Cart.java", cart, strings.Fields(options)...), want)
	}
}

func TestSmart(t *testing.T) {
	expect(t, shown("smart", "Cart.java", cart), "Java, 14 lines, 1 type, 1 function\nDeclares: Cart, add\n")
	expect(t, shown("smart", "a.go", "func (c *Cart) Add() {\n}\n"), "Go, 2 lines, 1 function\nDeclares: Add\n")
	expect(t, shown("smart", "NOTES", "\nbuy milk\n"), "Text, 2 lines\nStarts: buy milk\n")
}
