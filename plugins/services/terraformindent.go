package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// dedentResources moves each whole resource of a plan to the margin. Its lines keep their indents among themselves.
func dedentResources(lines sdk.Span) {
	const surplus = "     "
	for start := 0; start < len(lines.Text); start++ {
		if !opensResource(lines.Text[start]) {
			continue
		}
		end := start + 1
		for strings.HasPrefix(lines.Peek(end), surplus) {
			end++
		}
		if lines.Peek(end) != "    }" {
			continue
		}
		for i := start - 1; i >= 0 && strings.HasPrefix(lines.Text[i], "  # "); i-- {
			lines.At(i).Rewrite(lines.Text[i][len("  "):])
		}
		lines.At(start).Rewrite(strings.TrimLeft(lines.Text[start], " "))
		for i := start + 1; i < end; i++ {
			lines.At(i).Rewrite(lines.Text[i][len(surplus):])
		}
		lines.At(end).Rewrite("}")
		start = end
	}
}

// opensResource accepts a line such as `  + resource "aws_vpc" "main" {`.
func opensResource(line string) bool {
	const sign = len("-/+ ")
	return len(line) > sign && sdk.HasPrefix(line[sign:], `resource "`, `data "`) && strings.HasSuffix(line, `" {`)
}
