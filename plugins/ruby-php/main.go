// Command ruby-php condenses the output of Ruby's and PHP's test runners,
// linters and package managers.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"rspec":    rspec,
	"minitest": minitest,
	"rubocop":  rubocop,
	"bundle":   bundle,
	"phpunit":  phpunit,
	"composer": composer,
})

func main() { sdk.Main(filter) }
