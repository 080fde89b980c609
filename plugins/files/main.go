// Command files condenses listings, searches, comparisons and system tables.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"ls":   ls,
	"find": find,
	"fd":   find,
	"tree": tree,
	"grep": search,
	"rg":   search,
	"diff": diff,
	"ps":   ps,
	"df":   df,
	"du":   du,
})

func main() { sdk.Main(filter) }
