package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/jsonscan"
)

// compactJSON puts each complete, indented JSON document on one line. Warnings
// around it, and a document that was cut short, stay as they are.
func compactJSON(in sdk.Input, out *sdk.Output) {
	text := in.Text
	written, start, end := 0, -1, 0
	for line := range strings.Lines(text) {
		end += len(line)
		if line[0] == ' ' {
			continue
		}
		switch strings.TrimRight(line, "\r\n") {
		case "{", "[":
			start = end - len(line)
		case "}", "]":
			if start < 0 {
				continue
			}
			if compact, err := jsonscan.Compact(text[start:end]); err == nil {
				out.Line(text[written:start], compact)
				written = end
			}
			start = -1
		}
	}
	out.Text(text[written:])
}
