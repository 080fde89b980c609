// Command git condenses git's reports, history and diffs.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"git-status": status,
	"git-log":    history,
	"git-show":   show,
	"git-diff":   diff,
	"git-branch": branch,
	"git-update": update,
})

func main() { sdk.Main(filter) }
