package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

func bundle(doc *sdk.Doc) {
	lines := doc.Lines()
	installed := map[string]bool{}
	for _, line := range lines.Text {
		if gem, ok := strings.CutPrefix(line, "Installing "); ok {
			installed[strings.TrimSuffix(gem, " with native extensions")] = true
		}
	}
	for i, line := range lines.Text {
		gem, fetching := strings.CutPrefix(line, "Fetching ")
		switch {
		case fetching && installed[gem], strings.TrimRight(line, ".") == "Resolving dependencies",
			line == "Use `bundle info [gemname]` to see where a bundled gem is installed.":
			lines.At(i).Drop()
		case sdk.Scan(line, "Using %w %d.%w"):
			lines.At(i).Hide("unchanged gems")
		}
	}
}
