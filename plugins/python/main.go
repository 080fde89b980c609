// Command python condenses the output of pytest, unittest, ruff, mypy, pip and uv.
package main

import "github.com/wtk-project/wtk/sdk"

// The kinds of hidden line that several filters count.
const (
	passingTests = "passing tests"
	sourceLines  = "source"
)

var filter = sdk.ByName(map[string]sdk.Filter{
	"pytest":      pytest,
	"unittest":    unittest,
	"ruff-check":  ruff,
	"ruff-format": ruff,
	"mypy":        mypy,
	"pip-install": pipInstall,
	"pip-list":    pipList,
	"uv":          uv,
})

func main() { sdk.Main(filter) }
