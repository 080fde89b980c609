// Command ruby-php condenses the output of Ruby's and PHP's test runners,
// linters and package managers.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"rspec":    sdk.Edit(rspec),
	"minitest": sdk.Edit(minitest),
	"rubocop":  sdk.Edit(rubocop),
	"bundle":   sdk.Edit(bundle),
	"phpunit":  sdk.Edit(phpunit),
	"composer": sdk.Edit(composer),
})

func main() { sdk.Main(filter) }
