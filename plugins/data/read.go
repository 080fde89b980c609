package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// read shows a file. It only ever leaves out whole lines, so each line shown is
// the file's own, and a number beside it is its true one.
func read(in sdk.Input, out *sdk.Output) {
	s := readSource(in)
	numbered := in.Options["line-numbers"] == "true"
	shown := make([]int, len(s.lines))
	for i := range shown {
		shown[i] = i
	}
	// A range is what was asked for, so what lies outside it is not counted as hidden.
	if n, given := count(in, "head-lines", out); given {
		shown = shown[:min(n, len(shown))]
	}
	if n, given := count(in, "tail-lines", out); given {
		shown = shown[max(len(shown)-n, 0):]
	}
	asked, kind := len(shown), "comments and blank lines"
	switch level := in.Options["level"]; level {
	case "", "none":
	case "minimal":
		if s.sure && s.language.comments != nil && !strings.Contains(in.Text, "\nimport \"C\"") {
			shown = slices.DeleteFunc(shown, func(i int) bool { return s.roles[i] == comment || s.roles[i] == blank })
		}
	case "aggressive":
		if outline := slices.DeleteFunc(slices.Clone(shown), func(i int) bool { kind, _ := s.declaration(i); return kind == "" }); len(outline) > 0 {
			shown, numbered, kind = outline, true, "all but the outline"
		}
	default:
		out.Fail("level is " + strconv.Quote(level) + "; use none, minimal or aggressive")
	}
	if n, given := count(in, "max-lines", out); given && len(shown) > n {
		shown, numbered, kind = s.outline(shown, n), true, "all but the outline"
	}
	out.Hide(asked-len(shown), kind)
	for _, i := range shown {
		if numbered {
			out.Text(strconv.Itoa(i+1), "\t")
		}
		if out.Text(s.lines[i]); i < len(s.lines)-1 || strings.HasSuffix(in.Text, "\n") {
			out.Line()
		}
	}
}

// outline picks n of the lines: declarations before other code, and outer lines before inner ones.
func (s source) outline(lines []int, n int) []int {
	const tier = 1 << 16 // more than any indentation
	rank := make([]int, len(s.lines))
	for _, i := range lines {
		rank[i] = min(sdk.Indent(s.lines[i]), tier-1)
		switch kind, _ := s.declaration(i); {
		case kind == imported || kind == variable:
			rank[i] += tier
		case kind != "":
		case s.roles[i] == code && strings.Trim(s.lines[i], " \t\r{}()[];,") != "":
			rank[i] += 2 * tier
		default:
			rank[i] += 3 * tier
		}
	}
	slices.SortFunc(lines, func(a, b int) int {
		if rank[a] != rank[b] {
			return rank[a] - rank[b]
		}
		return a - b
	})
	slices.Sort(lines[:n])
	return lines[:n]
}

// smart describes a file in two lines: what it is, and what it declares.
func smart(in sdk.Input, out *sdk.Output) {
	const maxNames = 20
	in.Text = lineEnds.Replace(in.Text)
	s := readSource(in)
	counts := map[string]int{}
	var names []string
	for i := range s.lines {
		kind, name := s.declaration(i)
		if counts[kind]++; name != "" {
			names = append(names, name)
		}
	}
	if s.language == nil {
		out.Text("Text")
	} else {
		out.Text(s.language.name)
	}
	out.Text(", ", sdk.Count(len(s.lines), "line"))
	for _, kind := range []string{typeName, function, heading} {
		if counts[kind] > 0 {
			out.Text(", ", sdk.Count(counts[kind], kind))
		}
	}
	out.Line()
	switch first := slices.Index(s.roles, code); {
	case len(names) > maxNames:
		out.Line("Declares: ", strings.Join(names[:maxNames], ", "), " and ", strconv.Itoa(len(names)-maxNames), " more")
	case len(names) > 0:
		out.Line("Declares: ", strings.Join(names, ", "))
	case first >= 0:
		start := strings.TrimSpace(s.lines[first])
		if len(start) > 120 {
			start = strings.ToValidUTF8(start[:120], "") + "…"
		}
		out.Line("Starts: ", start)
	}
}
