package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/diag"
)

func mypy(doc *sdk.Doc) {
	var last diag.Diagnostic
	diag.Group(doc.Lines(), func(lines sdk.Span, i int, list *diag.List) int {
		d, ok := diag.Parse(lines.Text[i])
		ok = ok && sdk.HasPrefix(d.Message, "error: ", "note: ", "warning: ") && sdk.Contains(d.File, ".py")
		isNote := ok && list.Len() > 0 && sdk.HasPrefix(d.Message, "note: ")
		switch {
		case ok && sdk.HasPrefix(d.Message, "note: See https://mypy.readthedocs.io/"):
			lines.At(i).Drop()
		case isNote && d.File == last.File && d.Position == last.Position:
			list.Detail(lines.At(i), " "+d.Message)
		case isNote && sdk.HasSuffix(d.Message, " defined here"):
			list.Detail(lines.At(i), " "+lines.Text[i])
		case ok:
			if code := strings.LastIndex(d.Message, "  ["); code > 0 && sdk.HasSuffix(d.Message, "]") {
				d.Message = d.Message[:code] + d.Message[code+1:]
			}
			list.Add(lines.At(i), d)
			last = d
		case list.Len() > 0 && isPrettySource(lines.Text[i:]):
			lines.Slice(i, i+2).Hide(sourceLines)
		case list.Len() > 0 && isPrettySource(lines.Text[i+1:]): // --pretty wraps a long message
			list.Detail(lines.At(i), lines.Text[i])
		default:
			return 0
		}
		return 1
	})
}

// isPrettySource recognises the source line and underline that --pretty adds.
func isPrettySource(lines []string) bool {
	return len(lines) > 1 && sdk.HasPrefix(lines[0], "    ") && diag.Underlines(lines[1], lines[0])
}
