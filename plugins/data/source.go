package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// A source is a file's lines, byte for byte, and what is known of their syntax.
type source struct {
	lines    []string
	language *language // nil if it is not known
	roles    []role
	sure     bool // roles can be trusted
}

func readSource(in sdk.Input) source {
	s := source{lines: sdk.ExactLines(in.Text), language: languageOf(fileName(in))}
	if s.language != nil {
		s.roles, s.sure = s.language.roles(s.lines)
	}
	if !s.sure {
		s.roles, _ = (&language{}).roles(s.lines)
	}
	return s
}

// The kinds of declaration, as nouns.
const (
	function = "function"
	typeName = "type"
	heading  = "heading"
	imported = "import"
	variable = "variable"
)

const (
	modifiers = " export default pub crate super public private protected internal static abstract final sealed open override async unsafe extern inline virtual partial data declare readonly suspend "
	controls  = " if else elif elsif for foreach while do switch match when case catch try finally return defer go select with using lock synchronized throw new await loop unless until "
)

// declaration says what line i declares, if anything, and under which name.
func (s source) declaration(i int) (kind, name string) {
	text := strings.TrimSpace(strings.TrimPrefix(s.lines[i], "\ufeff"))
	switch {
	case s.language == nil || s.roles[i] != code:
		return "", ""
	case s.language.name == "Markdown":
		if title, ok := strings.CutPrefix(strings.TrimLeft(text, "#"), " "); ok {
			return heading, title
		}
		return "", ""
	case strings.HasPrefix(text, "#include"):
		return imported, ""
	}
	word := firstWord(text)
	for among(word, modifiers) && sdk.HasPrefix(text[len(word):], " ", "(", ") ") {
		text = strings.TrimLeft(text[len(word):], " ()")
		word = firstWord(text)
	}
	rest, top := text[len(word):], sdk.Indent(s.lines[i]) == 0
	keyword := sdk.HasPrefix(rest, " ", "<", "* ") && !sdk.HasPrefix(rest, " =", " :")
	switch {
	case keyword && among(word, " func fn def function fun "):
		return function, declaredName(rest)
	case keyword && among(word, " class struct enum interface trait type impl module mod namespace object record protocol typedef union "):
		return typeName, declaredName(rest)
	case top && (among(word, " import from use using require require_relative package ") || strings.Contains(text, "= require(")):
		return imported, ""
	case top && keyword && among(word, " const let var val "):
		if sdk.Contains(rest, "=>", "function") {
			return function, declaredName(rest)
		}
		return variable, ""
	case word == "" || among(word, controls):
		return "", ""
	}
	return s.signature(i, text)
}

// signature recognises a function that no keyword introduces, as in C and Java.
func (s source) signature(i int, text string) (kind, name string) {
	head, _, called := strings.Cut(text, "(")
	opens := strings.HasSuffix(text, "{") || i+1 < len(s.lines) && strings.TrimSpace(s.lines[i+1]) == "{"
	if !called || !opens || strings.ContainsAny(head, "=.") || s.language.name == "Go" || s.language.name == "Rust" || s.language.name == "Python" {
		return "", ""
	}
	head = strings.TrimSpace(head)
	return function, head[strings.LastIndexAny(head, " *&")+1:]
}

// declaredName finds the name after a keyword, past a Go receiver or a list of type parameters.
func declaredName(rest string) string {
	rest = strings.TrimLeft(rest, " *")
	if strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "<") {
		rest = strings.TrimLeft(rest[strings.IndexAny(rest, ")>")+1:], " ")
	}
	return firstWord(strings.TrimPrefix(rest, "self."))
}
