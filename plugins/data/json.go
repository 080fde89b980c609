package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/jsonscan"
)

const defaultDepth = 5

// jsonView writes a document, or each of JSON Lines, as one line of valid JSON:
// its values down to a depth, or only its keys and their types.
func jsonView(in sdk.Input, out *sdk.Output) {
	depth, given := count(in, "depth", out)
	if !given {
		depth = defaultDepth
	}
	documents, err := readDocuments(in.Text)
	if err != nil {
		out.Fail(notJSON(in.Text, err))
		return
	}
	if in.Options["keys-only"] != "true" {
		for _, document := range documents {
			writeValue(document, depth, out)
			out.Line()
		}
		return
	}
	var all shape
	for _, document := range documents {
		all.add(document, depth)
	}
	all.write(out)
	out.Line()
}

// notJSON returns the message for a syntax error in text, with the cause if it is one of the usual slips.
func notJSON(text string, err error) string {
	message := "not JSON: " + err.Error()
	syntax, ok := errors.AsType[*jsonscan.SyntaxError](err)
	if !ok {
		return message
	}
	rest := strings.TrimPrefix(text, "\ufeff")
	whole := rest
	for range syntax.Line - 1 {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	rest = rest[min(syntax.Column-1, len(rest)):]
	switch before := strings.TrimSpace(whole[:len(whole)-len(rest)]); {
	case sdk.HasPrefix(rest, "//", "/*", "#"):
		return message + "; JSON has no comments, so remove this one"
	case sdk.HasPrefix(rest, "```"):
		return message + "; remove the Markdown fence around it"
	case sdk.HasPrefix(rest, "}", "]") && strings.HasSuffix(before, ","):
		return message + "; remove the comma before this bracket"
	}
	return message
}

func lineCount(text string) int { return strings.Count(text, "\n") + 1 }

func readDocuments(text string) (documents []jsonscan.Value, err error) {
	for rest := text; len(documents) == 0 || !sdk.Blank(rest); {
		document, after, err := jsonscan.ParseFirst(rest)
		if err != nil {
			// Blank lines in place of what was read make the error name the file's own line.
			_, _, err = jsonscan.ParseFirst(strings.Repeat("\n", lineCount(text[:len(text)-len(rest)])-1) + rest)
			return nil, err
		}
		documents, rest = append(documents, document), after
	}
	return documents, nil
}

func writeValue(v jsonscan.Value, depth int, out *sdk.Output) {
	switch {
	case len(v.Items) == 0:
		out.Text(v.Compact())
		return
	case depth == 0:
		noun := "item"
		if v.Kind == jsonscan.Object {
			noun = "key"
		}
		out.Text(`"`, v.Raw[:1], "… ", sdk.Count(len(v.Items), noun), v.Raw[len(v.Raw)-1:], `"`)
		out.Hide(lineCount(v.Raw), "nested values")
		return
	}
	separator := v.Raw[:1]
	for _, item := range v.Items {
		out.Text(separator)
		if separator = ","; v.Kind == jsonscan.Object {
			out.Text(item.RawKey, ":")
		}
		writeValue(item, depth-1, out)
	}
	out.Text(v.Raw[len(v.Raw)-1:])
}

// A shape is the union of the values at one place, so that a key that only one record has is shown.
type shape struct {
	types    []string // of the values that are not spelt out below
	keys     []string
	members  map[string]*shape
	elements *shape
	length   int // the most elements in one array
}

var typeNames = [...]string{
	jsonscan.Null: "null", jsonscan.Bool: "boolean", jsonscan.Number: "number",
	jsonscan.String: "string", jsonscan.Array: "array", jsonscan.Object: "object",
}

func (s *shape) add(v jsonscan.Value, depth int) {
	switch {
	case len(v.Items) == 0 || depth == 0:
		if !slices.Contains(s.types, typeNames[v.Kind]) {
			s.types = append(s.types, typeNames[v.Kind])
		}
	case v.Kind == jsonscan.Array:
		if s.elements == nil {
			s.elements = &shape{}
		}
		s.length = max(s.length, len(v.Items))
		for _, element := range v.Items {
			s.elements.add(element, depth-1)
		}
	default:
		if s.members == nil {
			s.members = map[string]*shape{}
		}
		for _, member := range v.Items {
			if s.members[member.RawKey] == nil {
				s.keys, s.members[member.RawKey] = append(s.keys, member.RawKey), &shape{}
			}
			s.members[member.RawKey].add(member, depth-1)
		}
	}
}

func (s *shape) write(out *sdk.Output) {
	types := slices.DeleteFunc(s.types, func(name string) bool {
		return name == "array" && s.elements != nil || name == "object" && s.members != nil
	})
	var forms []func()
	if s.members != nil {
		forms = append(forms, func() { s.writeMembers(out) })
	}
	if s.elements != nil {
		forms = append(forms, func() {
			out.Text("[")
			s.elements.write(out)
			out.Text(`,"up to `, sdk.Count(s.length, "item"), `"]`)
		})
	}
	if len(types) > 0 {
		forms = append(forms, func() { out.Text(`"`, strings.Join(types, "|"), `"`) })
	}
	if len(forms) == 1 {
		forms[0]()
		return
	}
	separator := `{"one of":[`
	for _, form := range forms {
		out.Text(separator)
		separator = ","
		form()
	}
	out.Text("]}")
}

func (s *shape) writeMembers(out *sdk.Output) {
	separator := "{"
	for _, key := range s.keys {
		out.Text(separator, key, ":")
		separator = ","
		s.members[key].write(out)
	}
	out.Text("}")
}
