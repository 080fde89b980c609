package sdk

import (
	"strings"

	"github.com/wtk-project/wtk/abi"
)

// View declares that filter gives only the part of a text that was asked for,
// such as an outline, so tests do not look for the rest.
func View(filter Filter) Filter {
	return func(in Input, out *Output) {
		filter(in, out)
		out.omitThroughout(in, "")
	}
}

// Convert declares that filter writes the whole text anew in another form, such
// as a table for JSON. Unless it counts something with Hide, tests check that
// every word but those of noise is still in view. For text that is read by lines, use Edit.
func Convert(filter Filter, noise ...string) Filter {
	return func(in Input, out *Output) {
		filter(in, out)
		out.audited = out.audit
		if out.hidden > 0 {
			out.omitThroughout(in, "")
		} else if len(noise) > 0 {
			out.omitThroughout(in, strings.Join(noise, " "))
		}
	}
}

// omitThroughout answers an audit with text as omitted from every line, or with every line if text is "".
func (o *Output) omitThroughout(in Input, text string) {
	if o.audit {
		o.audited, o.omitted = true, []abi.Omission{{First: 1, Last: strings.Count(in.Text, "\n") + 1, Text: text}}
	}
}
