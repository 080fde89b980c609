package patch

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// Stat takes the padding out of the diffstat that starts lines, if there is one, and
// returns the number of lines read, at least one. Rows count as a diffstat only
// if its total closes them, since a line of source can look like one.
func Stat(lines sdk.Span) int {
	var rows []string
	for _, line := range lines.Text {
		row, ok := squeezeRow(line)
		if !ok {
			break
		}
		rows = append(rows, row)
	}
	if len(rows) > 0 && IsTotal(lines.Peek(len(rows))) {
		for i, row := range rows {
			lines.At(i).Rewrite(row)
		}
	}
	return max(len(rows), 1)
}

// IsTotal accepts the last line of a diffstat.
func IsTotal(line string) bool {
	return sdk.Scan(bare(line), " %d files changed, %s)") || sdk.Scan(bare(line), " 1 file changed, %s)")
}

func squeezeRow(line string) (string, bool) {
	at := strings.LastIndex(line, " | ")
	if at < 0 || sdk.Indent(line) != 1 {
		return "", false
	}
	change := sdk.Squeeze(line[at+3:])
	count, bar, _ := strings.Cut(change, " ")
	return strings.TrimRight(line[:at], " ") + " | " + change, count == "Bin" || sdk.Digits(count) && strings.Trim(bar, "+-") == ""
}
