package catalog

import (
	"strings"
	"testing"
)

func TestArgumentPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern, fit, misfit string
	}{
		{"--json", "--json|a --json=url", "--jsonl|json|-json"},
		{"-z", "-z|-sz|-zs", "--size|z|-e=z|-s"},
		{"-o json*", "-o json|-o=jsonpath={}|-ojson", "-o wide|-o|json"},
		{"*.log", "a.log|/var/log/b.log", "a.logs|log"},
	} {
		for want, lines := range map[bool]string{true: c.fit, false: c.misfit} {
			for line := range strings.SplitSeq(lines, "|") {
				if got := findArg([]string{c.pattern}, strings.Fields(line)) != ""; got != want {
					t.Errorf("%q fits %q: %v", c.pattern, line, got)
				}
			}
		}
	}
}

func TestCommandPatterns(t *testing.T) {
	for line, want := range map[string]bool{
		"git status": true, "/usr/bin/git --no-pager -C log status -s": true, `C:\Git\git.EXE status`: true,
		"git -C status log": false, "git log status": false, "git": false, "git -C": false, "digit status": false,
	} {
		if _, _, got := matchAny([]string{"git status"}, strings.Fields(line), []string{"-C"}); got != want {
			t.Errorf("%s: %v", line, got)
		}
	}
}

func TestToolNameHoldsNoArgument(t *testing.T) {
	for pattern, want := range map[string]string{"npm run test*": "npm run test", "npm * get": "npm get", "n?m": "npm"} {
		if got := toolName("/opt/secret/npm", pattern); got != want {
			t.Errorf("%s: %q, want %q", pattern, got, want)
		}
	}
}
