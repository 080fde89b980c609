// Command data condenses logs and large JSON files read with cat, and holds
// the filters behind wtk's generic commands.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"cat-json": catJSON,
	"deps":     deps,
	"env":      env,
	"err":      digest{last: 1}.filter,
	"json":     jsonView,
	"log":      sdk.Edit(foldLog),
	"read":     read,
	"smart":    smart,
	"summary":  digest{first: 5, last: 10}.filter,
	"test":     digest{last: 5}.filter,
})

func main() { sdk.Main(filter) }
