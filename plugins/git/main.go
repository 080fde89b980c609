// Command git condenses the reports, history and diffs of git and Jujutsu, and the progress of commit hooks.
package main

import (
	"github.com/wtk-project/wtk/plugins/internal/patch"
	"github.com/wtk-project/wtk/sdk"
)

var filter = sdk.ByName(map[string]sdk.Filter{
	"git-status": sdk.Edit(status),
	"git-log":    sdk.Edit(history),
	"git-show":   sdk.Edit(show),
	"git-diff":   sdk.Edit(patch.Condense),
	"git-blame":  sdk.Edit(blame),
	"git-branch": sdk.Edit(branch),
	"git-update": sdk.Edit(update),
	"git-hooks":  sdk.Edit(hooks),
	"jj-status":  sdk.Edit(jjStatus),
	"jj-log":     sdk.Edit(jjLog),
	"jj-diff":    sdk.Edit(jjDiff),
})

func main() { sdk.Main(filter) }
