// Command files condenses listings, searches, comparisons and system tables.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"ls":   sdk.Edit(ls),
	"find": sdk.Edit(find),
	"fd":   sdk.Edit(find),
	"tree": sdk.Edit(tree),
	"grep": sdk.Edit(matches),
	"rg":   sdk.Edit(matches),
	"diff": sdk.Edit(diff),
	"ps":   sdk.Edit(ps),
	"df":   sdk.Edit(df),
	"du":   sdk.Edit(du),
})

func main() { sdk.Main(filter) }
