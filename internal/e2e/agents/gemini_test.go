//go:build e2e

package agents

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/e2e/differential"
	"github.com/wtk-project/wtk/internal/e2e/rig"
)

func geminiRules(decision string, priority int, prefixes ...string) (policy string) {
	const rule = "[[rule]]\ntoolName = 'run_shell_command'\ncommandPrefix = %q\ndecision = %q\npriority = %d\n"
	for _, prefix := range prefixes {
		policy += fmt.Sprintf(rule, prefix, decision, priority)
	}
	return policy
}

func writeGeminiPolicy(s *rig.Session, policy string) {
	s.Write(filepath.Join(s.Home, ".gemini", "policies", "mine.toml"), policy)
}

func TestGemini(t *testing.T) {
	s := newProject(t, rig.Gemini)
	// The rule for wtk is what Gemini CLI remembers once a user approves `wtk recall` for good.
	allowed := geminiRules("allow", 100, "git status", "git log", "go test", "wtk")
	writeGeminiPolicy(s, allowed+geminiRules("deny", 200, "git commit"))
	s.Configure(rig.Map{"context": rig.Map{"fileName": "AGENTS.md"}})
	s.Init("-g")
	results := play(s,
		expect(s.Shell(goTest), condensedTests, has("<untrusted_context>", "Exit Code: 1")),
		recalled(s),
		expect(s.Shell("git status && git log"), condensedStatus),
		expect(s.Shell(longTests), condensedTests),
		expect(s.Shell("go test -v .").With("dir_path", "sub"), has("shop/sub"), lacks("TestBroken")),
		expect(s.Shell(commit), has("denied")),
		expect(s.Shell("wtk bypass "+commit), has("deny rule")),
		expect(s.Shell("wtk bypass touch unapproved"), has("without wtk")),
		expect(withoutWtk(s, s.Shell(goTest)), rawTests),
	)
	if results[2].Error {
		t.Error("a condensed success reached the model as an error")
	}
	s.Bash("test -e unapproved").Want(t, 1)
	wantNoCommit(s)
	wantNote(s)
}

func TestGeminiSubagent(t *testing.T) {
	s := newProject(t, rig.Gemini)
	s.Args = []string{"--approval-mode", "yolo"}
	s.Init("-g")
	// The scripted model starts its script anew in the subagent.
	s.Play(s.Shell(goTest), rig.Call{Tool: "invoke_agent", Args: rig.Map{"agent_name": "generalist", "prompt": "go"}})
	for _, request := range s.Model.Requests() {
		if strings.Contains(request.Body, "TestFine") {
			t.Fatal("a run was not condensed")
		}
	}
	s.Wtk("session").Want(t, 0, "2 of 2 commands")
}

// Even seeds have only the hook before a run, as an older init registered it, and run in the one mode
// where that adds a prefix.
func TestGeminiDecidesGeneratedLinesTheSame(t *testing.T) {
	for _, seed := range differential.Seeds(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			c, s := differential.Generate(seed, 30), rig.New(t, rig.Gemini)
			restrictions := geminiRules("ask_user", 200, c.Ask...) + geminiRules("deny", 300, c.Deny...)
			writeGeminiPolicy(s, geminiRules("allow", 100, c.Allow...)+restrictions)
			s.Configure(rig.Map{"model": rig.Map{"disableLoopDetection": true}})
			install := func() { s.Init("-g") }
			if seed%4 != 1 {
				s.Args = []string{"--approval-mode", "yolo"}
			}
			if seed%2 == 0 {
				group := rig.Map{"matcher": "run_shell_command", "hooks": []rig.Map{{"type": "command", "command": "wtk hook gemini"}}}
				install = func() { s.Configure(rig.Map{"hooks": rig.Map{"BeforeTool": []rig.Map{group}}}) }
			}
			differential.Compare(s, c.Lines, install, geminiDecision)
			if last := s.Model.Requests(); !strings.Contains(last[len(last)-1].Body, "[wtk: ") {
				t.Error("wtk condensed nothing")
			}
		})
	}
}

func geminiDecision(r rig.Result) string {
	if !strings.Contains(r.Text, "Process Group PGID") {
		return "refused"
	}
	return fmt.Sprint("ran ", r.Error, " ", regexp.MustCompile(`Exit Code: \d+`).FindString(r.Text))
}
