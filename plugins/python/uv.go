package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// uv drops the progress of fetching and building. Every changed package stays.
func uv(in sdk.Input, out *sdk.Output) {
	for _, line := range in.Lines() {
		text := strings.TrimSpace(line)
		switch {
		case text == "", sdk.Scan(text, "Prepared %d package%s in %w"):
		case sdk.Scan(text, "Downloading %w (%fMiB)"), sdk.Scan(text, "Downloaded %w"):
		default:
			out.Line(line)
		}
	}
}
