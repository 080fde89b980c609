// Command scan condenses the findings of security scanners and linters, and
// groups them by rule.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"gitleaks": sdk.Edit(gitleaks),
	"sarif":    sdk.Edit(sarif),
	"trivy":    sdk.Edit(trivy),
})

func main() { sdk.Main(filter) }
