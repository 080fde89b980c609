package patch

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// Plain writes the diffstat that starts lines without its padding, or else one
// line as it is, and gives the lines that follow. Rows count as a diffstat only
// if its total closes them, since a line of source can look like one.
func Plain(lines []string, out *sdk.Output) []string {
	var rows []string
	for _, line := range lines {
		row, ok := squeezeRow(line)
		if !ok {
			break
		}
		rows = append(rows, row)
	}
	n := len(rows)
	if n == 0 || n == len(lines) || !IsTotal(lines[n]) {
		rows = lines[:max(n, 1)]
	}
	out.Lines(rows)
	return lines[len(rows):]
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
