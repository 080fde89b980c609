package main

import (
	"github.com/wtk-project/wtk/sdk"
)

// show declines what does not start like a commit or a tag, since a blob can be named by its hash alone.
func show(doc *sdk.Doc) {
	const enough = 200
	first := sdk.StripANSI(doc.Text[:min(len(doc.Text), enough)])
	if !sdk.Scan(first, "commit %x%s") && !sdk.Scan(first, "tag %s\nTagger: %s") && !doc.HasArg("--oneline") {
		doc.Unchanged()
		return
	}
	editHistory(doc, true)
}
