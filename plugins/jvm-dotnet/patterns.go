package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// patterns holds patterns for sdk.Scan by their first byte, so that a line is tried on few of them.
type patterns [128][]pattern

type pattern struct {
	text string
	last int // the index of the last byte before its first verb
}

// newPatterns takes patterns that each start with a literal ASCII character.
func newPatterns(list ...string) *patterns {
	var p patterns
	for _, text := range list {
		p[text[0]] = append(p[text[0]], pattern{text, strings.IndexByte(text+"%", '%') - 1})
	}
	return &p
}

func (p *patterns) match(line string) bool {
	if line == "" || int(line[0]) >= len(p) {
		return false
	}
	for _, pattern := range p[line[0]] {
		at := pattern.last
		startsAlike := at < len(line) && line[at] == pattern.text[at] && line[at/2] == pattern.text[at/2]
		if startsAlike && sdk.Scan(line, pattern.text) {
			return true
		}
	}
	return false
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func unindent(line string) string { return line[sdk.Indent(line):] }

func hasSuffix(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if sdk.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
}
