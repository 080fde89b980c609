package edition

import (
	"errors"
	"fmt"
	"strings"
)

// maxWords bounds an expression, and with that its nesting.
const maxWords = 200

// A parser evaluates an expression as it reads. WITH binds tightest, then AND, then OR.
type parser struct {
	words   []string
	allows  func(id, exception string) bool
	invalid bool
}

// evaluate reports whether an SPDX expression is met if allows decides on each licence in it.
func evaluate(expression string, allows func(id, exception string) bool) (bool, error) {
	spaced := strings.ReplaceAll(strings.ReplaceAll(expression, "(", " ( "), ")", " ) ")
	p := &parser{words: strings.Fields(spaced), allows: allows}
	if len(p.words) > maxWords {
		return false, errors.New("the licence expression is over the limit of 200 words; shorten it")
	}
	allowed := p.or()
	if p.invalid || len(p.words) > 0 {
		const examples = `"MIT" or "MIT OR Apache-2.0"`
		return false, fmt.Errorf("license = %q is not an SPDX expression; write one such as %s", expression, examples)
	}
	return allowed, nil
}

func (p *parser) or() bool {
	allowed := p.and()
	for p.accept("OR") {
		allowed = p.and() || allowed
	}
	return allowed
}

func (p *parser) and() bool {
	allowed := p.term()
	for p.accept("AND") {
		allowed = p.term() && allowed
	}
	return allowed
}

func (p *parser) term() bool {
	if p.accept("(") {
		allowed := p.or()
		p.invalid = !p.accept(")") || p.invalid
		return allowed
	}
	id, exception := p.identifier(), ""
	if p.accept("WITH") {
		exception = p.identifier()
	}
	return p.allows(id, exception)
}

func (p *parser) identifier() string {
	const characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.:+"
	if len(p.words) == 0 {
		p.invalid = true
		return ""
	}
	word := p.words[0]
	p.words = p.words[1:]
	upper := strings.ToUpper(word)
	p.invalid = p.invalid || strings.Trim(upper, characters) != "" || upper == "AND" || upper == "OR" || upper == "WITH"
	return word
}

func (p *parser) accept(word string) bool {
	found := len(p.words) > 0 && strings.EqualFold(p.words[0], word)
	if found {
		p.words = p.words[1:]
	}
	return found
}
