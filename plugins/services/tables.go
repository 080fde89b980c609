package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/table"
)

// tables takes the padding out of each table that has an upper-case heading.
func tables(in sdk.Input, out *sdk.Output) {
	lines := in.Lines()
	for i := 0; i < len(lines); i++ {
		if !strings.Contains(lines[i], "  ") || strings.ToUpper(lines[i]) != lines[i] {
			continue
		}
		start := i
		for at(lines, i) != "" {
			i++
		}
		table.Header(lines[start]).Squeeze(lines[start:i])
	}
	out.Lines(lines)
}
