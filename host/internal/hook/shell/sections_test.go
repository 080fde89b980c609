package shell

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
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

// Each `say` prints its own text on both sides of a decoy, so a line in the wrong section shows.
func TestSectionsAgreeWithBash(t *testing.T) {
	const say = `say() { echo "say $*"; [ $2 = . ] || echo $2; echo "say $*"; return $3; }; `
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	cut := 0
	for range 400 {
		var line string
		for i := range 2 + random.IntN(4) {
			if i > 0 {
				line += pick(" && ", " && ", "; ", " || ")
			}
			line += pick("echo "+pick("---", "==="), fmt.Sprint("say ", i, " ", pick(".", ".", "---"), " ", pick("0", "0", "1")))
		}
		output, err := exec.Command("bash", "-c", say+line).Output()
		for _, section := range planner().Plan(line).Sections(output, err == nil) {
			for text := range strings.Lines(string(section.Output)) {
				printed := func(c Command) bool { return c.Text+"\n" == text }
				if cut++; strings.HasPrefix(text, "say") && !slices.ContainsFunc(section.Commands, printed) {
					t.Errorf("%s: %q is booked to %v", line, text, section.Commands)
				}
			}
		}
	}
	if cut < 100 {
		t.Errorf("only %d lines of output were in sections", cut)
	}
}
