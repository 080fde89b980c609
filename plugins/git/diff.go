package main

import (
	"github.com/wtk-project/wtk/plugins/internal/patch"
	"github.com/wtk-project/wtk/sdk"
)

func diff(in sdk.Input, out *sdk.Output) {
	for lines := patch.Lines(in.Text); len(lines) > 0; {
		lines = patch.Step(lines, in.Args, out)
	}
}

// show declines what does not start like a commit or a tag, since a blob can be named by its hash alone.
func show(in sdk.Input, out *sdk.Output) {
	const enough = 200
	first := sdk.StripANSI(in.Text[:min(len(in.Text), enough)])
	if !sdk.Scan(first, "commit %x%s") && !sdk.Scan(first, "tag %s\nTagger: %s") && !in.HasArg("--oneline") {
		out.Unchanged()
		return
	}
	writeHistory(in, out, true)
}
