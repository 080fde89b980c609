// Command go condenses the output of go test, go build, go vet and golangci-lint.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"go-test":       goTest,
	"go-build":      goBuild,
	"golangci-lint": golangciLint,
})

func main() { sdk.Main(filter) }
