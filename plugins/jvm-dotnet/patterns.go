package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// patterns holds patterns for sdk.Scan by their first byte, so that a line is tried on few of them.
type patterns [128][]string

// newPatterns takes patterns that each start with a literal ASCII character.
func newPatterns(list ...string) *patterns {
	var p patterns
	for _, pattern := range list {
		p[pattern[0]] = append(p[pattern[0]], pattern)
	}
	return &p
}

func (p *patterns) match(line string) bool {
	if line == "" || int(line[0]) >= len(p) {
		return false
	}
	for _, pattern := range p[line[0]] {
		if sdk.Scan(line, pattern) {
			return true
		}
	}
	return false
}

func unindent(line string) string { return line[sdk.Indent(line):] }

func hasSuffix(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if n := len(text); n >= len(suffix) && text[n-1] == suffix[len(suffix)-1] && strings.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
}
