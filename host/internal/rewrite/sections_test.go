package rewrite

import (
	"strings"
	"testing"
)

func TestSections(t *testing.T) {
	for _, c := range []struct {
		line, output string
		failed       bool
		want         string
	}{
		{line: "git status; echo ---; git diff", output: "a\n---\nb\n", want: "git status:a\n|:---\n|git diff:b\n"},
		{line: "git status; echo ---; git diff", output: "a\n---", failed: true, want: "git status:a\n|:---|git diff:"},
		{line: `echo "= a =" && ls && echo && echo = b = && pwd && git log | head`, output: "= a =\nf\n\n= b =\n/\n", want: ":|:= a =\n|ls:f\n\n|:= b =\n|pwd,head:/\n"},
		{line: "ls a || ls b && echo ---", output: "f\n---\n", want: "ls a,ls b:f\n|:---\n|:"},

		// The output has the text too often, too seldom, or out of order.
		{line: "ls; echo ---; cat a.yaml", output: "f\n---\n---\n"},
		{line: "cat a; echo ---; ls", output: "no line end---\nf\n"},
		{line: "ls; echo a; ls; echo b", output: "b\na\n"},
		{line: "ls; ls", output: "f\n"},

		// The echo may not have run, and the text be another command's.
		{line: "ls a && echo ---; cat a.yaml", output: "k: v\n---\n"},
		{line: "cat a.yaml && echo --- && ls", output: "k: v\n---\n", failed: true},
		{line: "ls a && echo --- || cat a.yaml", output: "k: v\n---\n"},
		{line: "cat a.yaml || echo --- && ls", output: "k: v\n---\n"},
		{line: "cat a.yaml && exit; echo ---; ls", output: "k: v\n---\n"},
		{line: "for d in a; do ls; echo ---; done", output: "f\n---\n"},
		{line: "ls & echo ---; ls", output: "---\nf\n"},
	} {
		var got []string
		for _, section := range planner().Plan(c.line).Sections([]byte(c.output), !c.failed) {
			var texts []string
			for _, command := range section.Commands {
				texts = append(texts, command.Text)
			}
			got = append(got, strings.Join(texts, ",")+":"+string(section.Output))
		}
		if got := strings.Join(got, "|"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.line, got, c.want)
		}
	}
}
