//go:build e2e

package agents

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/e2e/differential"
	"github.com/wtk-project/wtk/internal/e2e/rig"
)

// Seeds take turns at the permission modes, and at running with the mod and with hooks alone.
func TestClaudeDecidesGeneratedLinesTheSame(t *testing.T) {
	for _, seed := range differential.Seeds(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			c, s := differential.Generate(seed, 40), rig.New(t, rig.Claude)
			s.Configure(permissions(rig.Map{"allow": bashRules(c.Allow), "ask": bashRules(c.Ask), "deny": bashRules(c.Deny)}))
			s.Args = []string{"--permission-mode", []string{"default", "acceptEdits", "dontAsk"}[seed/2%3]}
			install := func() {
				if s.Init("-g"); seed%2 == 0 {
					removeMod(s)
				}
			}
			if differential.Compare(s, c.Lines, install, claudeDecision) == 0 {
				t.Error("wtk condensed nothing")
			}
		})
	}
}

func bashRules(prefixes []string) (rules []string) {
	for _, prefix := range prefixes {
		rules = append(rules, "Bash("+prefix+":*)")
	}
	return rules
}

func claudeDecision(r rig.Result) string {
	first, _, _ := strings.Cut(r.Text, "\n")
	switch {
	case !r.Error:
		return "succeeded"
	case strings.HasPrefix(first, "Exit code"):
		return first
	case strings.HasPrefix(r.Text, "Permission to use Bash with command"):
		return "denied"
	}
	return "asked"
}
