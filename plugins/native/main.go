// Command native condenses the output of C and C++ compilers, their build
// tools, ctest and shellcheck.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"cc":         compiler,
	"make":       build,
	"cmake":      configure,
	"ctest":      ctest,
	"shellcheck": shellcheck,
})

func main() { sdk.Main(filter) }
