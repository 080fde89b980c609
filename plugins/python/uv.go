package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// uv drops the progress of fetching and building. Every changed package stays.
func uv(doc *sdk.Doc) {
	doc.Lines().DropIf(func(line string) bool {
		text := strings.TrimSpace(line)
		return sdk.Scan(text, "Prepared %d package%s in %w") ||
			sdk.Scan(text, "Downloading %w (%fMiB)") || sdk.Scan(text, "Downloaded %w")
	})
}
