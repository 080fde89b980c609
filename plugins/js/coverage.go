package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/table"
)

// manyCovered is where the files that lack nothing stop being news.
const manyCovered = 10

// squeezeCoverage takes the rulers and padding out of Istanbul's table. The
// indent of a row stays, since it puts a file in its folder.
func squeezeCoverage(lines pass) {
	const bars = 5
	var covered []int
	for i, line := range lines.Text {
		if strings.IndexByte(line, '|') < 0 || strings.Count(line, "|") != bars { // Count is slow under Wasm
			continue
		}
		row := strings.ReplaceAll(strings.ReplaceAll(sdk.Squeeze(line), " |", "|"), "| ", "|")
		switch {
		case sdk.HasPrefix(line, "---") && table.Ruler(line):
			lines.At(i).Drop()
		case sdk.Contains(line, "% Stmts"), sdk.Scan(row, "%s|%f|%f|%f|%f|%s"):
			lines.At(i).Rewrite(line[:sdk.Indent(line)] + row)
			if sdk.Indent(line) > 0 && sdk.HasSuffix(row, "|100|100|100|100|") {
				covered = append(covered, i)
			}
		}
	}
	if len(covered) > manyCovered {
		for _, i := range covered {
			lines.At(i).Hide("fully covered files")
		}
	}
}
