//go:build e2e

// Package differential runs generated lines on a real client with and without
// wtk, and requires that the client decides the same and that the same commands run.
//
//	c := differential.Generate(seed, 40)
//	s := rig.New(t, rig.Claude)
//	s.Configure(rulesOf(c))
//	differential.Compare(s, c.Lines, func() { s.Init("-g") }, decisionOf)
package differential

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/internal/e2e/rig"
)

// standIn logs how it was started, then prints what reads as a test run.
const standIn = `record="${0##*/} in ${PWD##*/} with $MODE,$PYTHONPATH,$CGO_ENABLED,$NODE_ENV,$GOGC:"
for argument; do record="$record <$argument>"; done
echo "$record" >>'%s'
for n in 1 2 3 4 5 6 7 8 9 10 11 12; do echo "=== RUN   Test$n"; echo "--- PASS: Test$n (0.00s)"; done
case $argument in *fail*) echo FAIL; exit 1;; esac
echo "ok  	shop	0.01s"`

// An outcome is what became of one line.
type outcome struct {
	decision string
	ran      string // each start of a stand-in, and what the line wrote to out.log
	text     string
}

// Compare plays the lines, calls install to set wtk up, and plays them again. decision returns what
// a result shows of the client's decision and of the exit status, such as "denied" or "exit 1".
// Compare returns the number of lines whose result wtk changed, so that a test can require some.
func Compare(s *rig.Session, lines []string, install func(), decision func(rig.Result) string) (changed int) {
	s.T.Helper()
	log := filepath.Join(s.Project, "ran.log") // a sandbox lets commands write there
	for _, tool := range tools {
		s.Stub(tool, fmt.Sprintf(standIn, log))
	}
	s.Write("sub/a.txt", "a\n")
	without := play(s, lines, log, decision)
	install()
	ran := 0
	for i, with := range play(s, lines, log, decision) {
		if with.decision != without[i].decision || with.ran != without[i].ran {
			s.T.Errorf("%s\nwithout wtk: %s\nwith wtk: %s", lines[i], without[i], with)
		}
		if with.ran != "" {
			ran++
		}
		if with.ran != "" && with.text != without[i].text {
			changed++
		}
	}
	s.T.Logf("%d lines: %d ran a tool, and wtk changed the result of %d", len(lines), ran, changed)
	return changed
}

func (o outcome) String() string {
	return fmt.Sprintf("%s, ran %.300q, showed %.200q", o.decision, o.ran, o.text)
}

func play(s *rig.Session, lines []string, log string, decision func(rig.Result) string) []outcome {
	s.T.Helper()
	outcomes, calls := make([]outcome, len(lines)), make([]rig.Call, len(lines))
	collect := func(i int) {
		starts := strings.Split(take(log), "\n")
		slices.Sort(starts) // the stages of a pipeline start in any order
		outcomes[i].ran += strings.Join(starts, "\n") + take(filepath.Join(s.Project, "out.log"))
	}
	for i, line := range lines {
		if calls[i] = s.Shell(line); i > 0 {
			calls[i].Before = func() { collect(i - 1) }
		}
	}
	results := s.Play(calls...)
	collect(len(lines) - 1)
	for i, result := range results {
		outcomes[i].decision, outcomes[i].text = decision(result), result.Text
	}
	return outcomes
}

// take returns a file's content and removes the file.
func take(path string) string {
	content, _ := os.ReadFile(path)
	_ = os.Remove(path)
	return string(content)
}
