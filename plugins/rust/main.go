// Command rust condenses the output of cargo, rustc, clippy and nextest.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"cargo":         sdk.Edit(cargo),
	"cargo-test":    sdk.Edit(cargoTest),
	"cargo-nextest": sdk.Edit(nextest),
})

func main() { sdk.Main(filter) }
