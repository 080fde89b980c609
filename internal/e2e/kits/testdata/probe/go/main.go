// The probe of abi/SPEC.md.
package main

import (
	"strconv"

	"github.com/wtk-project/wtk/sdk"
)

func main() { sdk.Main(sdk.ByName(map[string]sdk.Filter{"echo": echo, "hide": hide, "fail": fail})) }

func echo(in sdk.Input, out *sdk.Output) {
	for _, arg := range in.Args {
		out.Line("arg=", arg)
	}
	if in.Exit != nil {
		out.Line("exit=", strconv.Itoa(*in.Exit))
	}
	out.Line("stream=", in.Stream)
	if in.Partial {
		out.Line("partial")
	}
	for _, name := range []string{"a", "b"} {
		if value, ok := in.Options[name]; ok {
			out.Line(name, "=", value)
		}
	}
	out.Text("body=", in.Text)
}

func hide(in sdk.Input, out *sdk.Output) {
	for _, line := range sdk.ExactLines(in.Text) {
		switch {
		case sdk.HasPrefix(line, "-"):
			out.Hide(1, "dashes")
		case sdk.HasPrefix(line, "*"):
			out.Hide(1, "stars")
		default:
			out.Line(line)
		}
	}
}

func fail(_ sdk.Input, out *sdk.Output) {
	sdk.Log("refusing")
	out.Fail("refused")
}
