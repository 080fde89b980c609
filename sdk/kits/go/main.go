// This filter hides progress lines and keeps everything else.
package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

func main() { sdk.Main(filter) }

var filter = sdk.Edit(func(doc *sdk.Doc) {
	doc.Lines().HideIf("progress lines", isProgress)
})

func isProgress(line string) bool {
	return sdk.HasPrefix(strings.TrimLeft(line, " "), "Compiling ", "Downloading ", "Fetching ", "Listing ", "Unpacking ") &&
		!sdk.Contains(strings.ToLower(line), "error", "fail", "warn")
}
