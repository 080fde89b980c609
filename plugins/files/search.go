package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/layout"
	"github.com/wtk-project/wtk/plugins/internal/search"
	"github.com/wtk-project/wtk/sdk"
)

// matches keeps every hit, under its file or folder, and clips those of thousands of characters.
func matches(doc *sdk.Doc) {
	query, known := search.Parse(doc.Args)
	if !known {
		query = search.Any
	}
	if query.Form == search.FileNames {
		find(doc)
		return
	}
	// The escape codes of a file that holds them stay, unless colour was asked for.
	if doc.KeepCR(); !query.Coloured {
		doc.KeepColour()
	}
	lines := doc.Lines()
	if query.ReadsStdin {
		return
	}
	if query.Numbered && !query.WithContext && !doc.Partial {
		gatherRecurring(doc, lines, query)
		lines = lines.Remaining()
	}
	start := 0
	group := func(end int) {
		if grouped := layout.Hits(query.Paths).Apply(lines.Text[start:end]); !slices.Equal(grouped, lines.Text[start:end]) {
			lines.Slice(start, end).Rewrite(strings.Join(grouped, "\n"))
		}
	}
	for i, line := range lines.Text {
		if clipped := query.Clip(line); len(clipped) < len(line) {
			group(i)
			lines.At(i).Shorten(clipped, search.ClippedKind)
			start = i + 1
		}
	}
	group(len(lines.Text))
}
