package main

import "strings"

// A language is as much syntax as it takes to tell comments from strings.
type language struct {
	name       string
	extensions string   // between spaces
	comments   []string // what starts a comment that ends with its line
	blocks     bool     // it has /* */
	quotes     []quote  // longer openers first
	heredocs   bool
	regexps    bool // it has /…/ literals
}

// A quote is a kind of string literal.
type quote struct {
	open, close string
	raw         bool   // a backslash escapes nothing
	spans       bool   // it may hold line breaks
	embeds      string // what starts code inside it, which a brace ends
}

var (
	slashes = []string{"//"}
	hash    = []string{"#"}

	double     = quote{open: `"`, close: `"`}
	single     = quote{open: `'`, close: `'`}
	longDouble = quote{open: `"`, close: `"`, spans: true}
	longSingle = quote{open: `'`, close: `'`, spans: true}
	triple     = quote{open: `"""`, close: `"""`, spans: true}
	tripleOne  = quote{open: `'''`, close: `'''`, spans: true}
	template   = quote{open: "`", close: "`", spans: true, embeds: "${"}
)

func raw(open, close string) quote { return quote{open: open, close: close, raw: true, spans: true} }

func cLike(name, extensions string, quotes ...quote) language {
	return language{name: name, extensions: extensions, comments: slashes, blocks: true, quotes: append(quotes, double, single)}
}

// languageOf gives nil for a file whose syntax is not known.
func languageOf(name string) *language {
	script := func(name, extensions string) language {
		l := cLike(name, extensions, template)
		l.regexps = true
		return l
	}
	all := []language{
		cLike("Go", " go ", raw("`", "`")),
		cLike("C", " c h "),
		cLike("C++", " cc cpp cxx hh hpp hxx ", raw(`R"(`, `)"`)),
		cLike("C#", " cs ", raw(`"""`, `"""`), raw(`@"`, `"`), raw(`@$"`, `"`)),
		cLike("Java", " java ", triple),
		cLike("Kotlin", " kt kts ", raw(`"""`, `"""`)),
		cLike("Scala", " scala ", raw(`"""`, `"""`)),
		cLike("Swift", " swift ", triple),
		cLike("Dart", " dart ", triple, tripleOne),
		script("JavaScript", " js mjs cjs jsx "),
		script("TypeScript", " ts mts cts tsx "),
		{name: "Rust", extensions: " rs ", comments: slashes, blocks: true, quotes: []quote{
			raw(`r###"`, `"###`), raw(`r##"`, `"##`), raw(`r#"`, `"#`), raw(`r"`, `"`), longDouble, {open: `'"`, close: `'`}, {open: `'\"`, close: `'`},
		}},
		{name: "Python", extensions: " py pyi ", comments: hash, quotes: []quote{triple, tripleOne, double, single}},
		{name: "PHP", extensions: " php ", comments: slashes, blocks: true, heredocs: true, quotes: []quote{longDouble, longSingle, raw("?>", "<?")}},
		{name: "Ruby", extensions: " rb rake ", comments: hash, heredocs: true, regexps: true, quotes: []quote{
			{open: `"`, close: `"`, spans: true, embeds: "#{"}, longSingle, raw("%q(", ")"), raw("%Q(", ")"), raw("%q{", "}"), raw("%Q{", "}"), raw("%w[", "]"), raw("%w(", ")"),
		}},
		{name: "Shell", extensions: " sh bash zsh ", comments: hash, heredocs: true, quotes: []quote{longDouble, raw("'", "'")}},
		{name: "SQL", extensions: " sql ", comments: []string{"--"}, blocks: true, quotes: []quote{raw("'", "'"), raw(`"`, `"`), raw("$$", "$$")}},
		{name: "Markdown", extensions: " md markdown ", quotes: []quote{raw("```", "```")}},
	}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		for i := range all {
			if among(name[dot+1:], all[i].extensions) {
				return &all[i]
			}
		}
	}
	return nil
}
