package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// A role is what a whole line of source is.
type role uint8

const (
	code role = iota
	blank
	comment
	quoted // it starts inside a string
)

// roles classifies each line. If the file ends inside a string or a comment it
// was misread somewhere, so sure is false and nothing may be removed on its word.
func (l *language) roles(lines []string) (roles []role, sure bool) {
	lex := lexer{language: l}
	for _, q := range l.quotes {
		lex.opens[q.open[0]] = true
	}
	roles = make([]role, len(lines))
	for i, line := range lines {
		roles[i] = lex.line(strings.TrimSuffix(line, "\r"))
	}
	return roles, lex.quote == nil && lex.heredoc == "" && !lex.inBlock && len(lex.embedded) == 0
}

type lexer struct {
	*language
	opens    [256]bool // the bytes that may start a quote
	quote    *quote    // the string that is open
	embedded []*quote  // the strings that code is embedded in; nil for a brace within that code
	heredoc  string    // the word that ends it
	inBlock  bool
	ownBlock bool // the open comment has its lines to itself so far
}

func (x *lexer) line(line string) role {
	text := strings.TrimSpace(line)
	switch {
	case x.heredoc != "":
		if strings.TrimRight(text, ";,)") == x.heredoc {
			x.heredoc = ""
		}
		return quoted
	case x.quote != nil || len(x.embedded) > 0:
		x.scan(line)
		return quoted
	case text == "":
		return blank
	case !x.inBlock && sdk.HasPrefix(text, x.comments...):
		if sdk.HasPrefix(text, "#!", "# -*-", "# frozen_string", "//go:", "//export ", "/// <reference", "// @ts-", "//!") {
			return code // a directive
		}
		return comment
	}
	own := x.inBlock && x.ownBlock || !x.inBlock && x.blocks && strings.HasPrefix(text, "/*")
	hasCode := x.scan(line)
	if x.ownBlock = own && !hasCode; x.ownBlock {
		return comment
	}
	return code
}

// scan moves through a line, and reports whether any of it is outside comments.
func (x *lexer) scan(line string) (hasCode bool) {
	previous := byte('(')
	for at := 0; at < len(line); {
		rest := line[at:]
		switch c := rest[0]; {
		case x.inBlock:
			_, after, closed := strings.Cut(rest, "*/")
			at, x.inBlock = len(line)-len(after), !closed
		case x.quote != nil:
			at += x.inQuote(rest)
		case c == ' ' || c == '\t':
			at++
		case c == '/' && x.blocks && strings.HasPrefix(rest, "/*"):
			at, x.inBlock = at+2, true
		case !isWordByte(c) && sdk.HasPrefix(rest, x.comments...) && (c != '#' || x.name != "Shell" || at == 0 || line[at-1] == ' '):
			return hasCode
		default:
			at += x.token(rest, previous)
			hasCode, previous = true, c
		}
	}
	if x.quote != nil && !x.quote.spans && !strings.HasSuffix(line, `\`) {
		x.quote = nil
	}
	return hasCode
}

// token takes the code that starts text, and gives its length.
func (x *lexer) token(text string, previous byte) int {
	c, depth := text[0], len(x.embedded)
	for i := 0; x.opens[c] && i < len(x.quotes); i++ {
		if strings.HasPrefix(text, x.quotes[i].open) {
			x.quote = &x.quotes[i]
			return len(x.quote.open)
		}
	}
	switch {
	case c == '\\':
		return 2
	case c == '{' && depth > 0:
		x.embedded = append(x.embedded, nil)
	case c == '}' && depth > 0:
		x.quote, x.embedded = x.embedded[depth-1], x.embedded[:depth-1]
	case c == '/' && x.regexps && strings.IndexByte("(,=:[!&|?{;~", previous) >= 0:
		x.quote = &quote{close: "/"}
	case c == '<' && x.heredocs && strings.HasPrefix(text, "<<"):
		name := strings.TrimLeft(text, `<-~ \`)
		word := firstWord(strings.TrimLeft(name, `'"`))
		if shift := text[len(text)-len(name)-1] == ' ' && x.name == "Ruby"; !shift && !sdk.Digits(word) && (x.name != "Shell" || !strings.HasPrefix(text, "<<<")) {
			x.heredoc = word
		}
		return len(text) - len(name)
	}
	return 1
}

// inQuote takes a piece of the open string, and gives its length.
func (x *lexer) inQuote(text string) int {
	switch q := x.quote; {
	case text[0] == '\\' && !q.raw:
		return 2
	case strings.HasPrefix(text, q.close):
		x.quote = nil
		return len(q.close)
	case q.embeds != "" && strings.HasPrefix(text, q.embeds):
		x.quote, x.embedded = nil, append(x.embedded, q)
		return len(q.embeds)
	}
	return 1
}
