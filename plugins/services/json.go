package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/jsonscan"
)

// compactJSON puts each complete, indented JSON document on one line. Warnings
// around it, and a document that was cut short, stay as they are.
func compactJSON(doc *sdk.Doc) {
	doc.KeepCR()
	doc.KeepColour()
	lines := doc.Lines()
	first, start, end := -1, 0, 0 // the document's first line, and its bytes in doc.Text
	for i, line := range lines.Text {
		end += len(line) + 1
		if line == "" || line[0] == ' ' {
			continue
		}
		switch strings.TrimRight(line, "\r") {
		case "{", "[":
			first, start = i, end-len(line)-1
		case "}", "]":
			if first < 0 {
				continue
			}
			if compact, err := jsonscan.Compact(doc.Text[start : end-1]); err == nil {
				lines.Slice(first, i+1).Rewrite(compact)
			}
			first = -1
		}
	}
}
