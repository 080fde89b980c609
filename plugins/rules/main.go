// Command rules runs the declarative filters of a filters.toml file. Its options:
//
//	rules  the file's text
//	name   the filter to apply
//	test   "true" to ignore the input and run the inline tests instead: those
//	       of the named filter, or all. The reply is an error if one fails.
package main

import (
	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/internal/rulesfile"
	"github.com/wtk-project/wtk/sdk"
)

var filter = sdk.ByName(map[string]sdk.Filter{"rules": rules})

func main() { sdk.Main(filter) }

func rules(in sdk.Input, out *sdk.Output) {
	name := in.Options["name"]
	file, err := rulesfile.Parse([]byte(in.Options["rules"]))
	if err == nil && in.Options["test"] == "true" {
		runTests(file, name, out)
		return
	}
	if err == nil {
		err = file.Check(name)
	}
	if err != nil {
		out.Fail(err.Error())
		return
	}
	chosen := file.Filters[name]
	if in.Stream == abi.Stderr && (!chosen.FilterStderr || in.Text == "") {
		out.Unchanged()
		return
	}
	succeeded := in.Succeeded() && !in.Partial
	result := apply(chosen, in.Text, succeeded)
	if !succeeded && sdk.Blank(result.text) {
		out.Unchanged()
		return
	}
	out.Text(result.text)
	out.Hide(result.hidden, "rule "+name)
}
