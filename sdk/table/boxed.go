package table

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// Ruler reports whether line is only a horizontal rule, such as "-----+---",
// "+====+" or "├───┼───┤". A row of cells that hold "-" is not one.
func Ruler(line string) bool {
	if !sdk.Contains(line, "---", "===", "──", "══", "━━") {
		return false
	}
	for _, r := range line {
		boxDrawing := r >= '─' && r <= '╿'
		if !boxDrawing && !strings.ContainsRune("-=+|: ", r) {
			return false
		}
	}
	return true
}

// Boxed gives the trimmed cells of a row whose columns are parted by "|" or
// "│", without its outer borders, or nil if line has no such bar. A cell that
// holds a bar comes back as two, so compare the count with the heading's.
func Boxed(line string) []string {
	bar := "│"
	if !strings.Contains(line, bar) {
		if bar = "|"; !strings.Contains(line, bar) {
			return nil
		}
	}
	if row := strings.TrimSpace(line); len(row) > len(bar) && strings.HasPrefix(row, bar) && strings.HasSuffix(row, bar) {
		line = row[len(bar) : len(row)-len(bar)]
	}
	cells := strings.Split(line, bar)
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}
