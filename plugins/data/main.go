// Command data condenses logs and large JSON files read with cat, and holds
// the filters behind wtk's generic commands.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"cat-json": sdk.Convert(catJSON),
	"log":      sdk.Edit(foldLog),

	"err":     sdk.Edit(digest{last: 1}.edit),
	"summary": sdk.Edit(digest{first: 5, last: 10}.edit),
	"test":    sdk.Edit(digest{last: 5}.edit),

	"deps":  sdk.View(deps),
	"env":   sdk.View(env),
	"json":  sdk.View(jsonView),
	"read":  sdk.View(read),
	"smart": sdk.View(smart),
})

func main() { sdk.Main(filter) }
