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
	sdk.Edit(func(doc *sdk.Doc) {
		chosen, succeeded := file.Filters[name], in.Succeeded() && !in.Partial
		if in.Stream == abi.Stderr && (!chosen.FilterStderr || in.Text == "") {
			doc.Unchanged()
			return
		}
		doc.KeepColour()
		input := doc.Lines()
		result := apply(chosen, input.Text, succeeded)
		if !succeeded && isBlank(result) {
			doc.Unchanged()
			return
		}
		edit(input, result, "rule "+name)
	})(in, out)
}

// edit makes the input read as result does, and counts under kind each line that is not whole in it.
func edit(input sdk.Span, result []line, kind string) {
	next := 0
	for _, l := range result {
		if l.source == added {
			input.From(next).InsertBefore(l.text)
			continue
		}
		input.Slice(next, l.source).Hide(kind)
		if next = l.source + 1; l.whole {
			input.At(l.source).Rewrite(l.text)
		} else {
			input.At(l.source).Shorten(l.text, kind)
		}
	}
	input.From(next).Hide(kind)
}
