// Command go condenses the output of go test, go build, go vet and golangci-lint.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"go-test":       sdk.Edit(goTest),
	"go-build":      sdk.Edit(goBuild),
	"golangci-lint": sdk.Edit(golangciLint),
})

func main() { sdk.Main(filter) }
