//go:build e2e

// Package agents tests wtk under the agents' real clients.
package agents

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/e2e/rig"
	"github.com/wtk-project/wtk/internal/wtktest"
)

func TestMain(m *testing.M) { rig.Main(m) }

const (
	goTest   = "go test -v ./..."
	failures = 12
)

// newProject starts a session in a Go project with a change, and with failing tests among many that pass.
func newProject(t *testing.T, client rig.Client) *rig.Session {
	t.Parallel()
	s := rig.New(t, client)
	s.Env = append(s.Env, "GOCACHE="+wtktest.GoEnv(t, "GOCACHE"), "GOFLAGS=-trimpath -buildvcs=false", "CGO_ENABLED=0", "GOTOOLCHAIN=local")
	source := "package shop\n\nimport \"testing\"\n"
	for i := range failures {
		source += fmt.Sprintf("func TestBroken%d(t *testing.T) { t.Errorf(\"got %d, want 99\") }\n", i, i)
		for j := range 5 {
			source += fmt.Sprintf("func TestFine%d_%d(t *testing.T) {}\n", i, j)
		}
	}
	s.Write("go.mod", "module shop\n\ngo 1.22\n")
	s.Write("shop_test.go", source)
	s.Write("sub/sub_test.go", "package sub\n\nimport \"testing\"\n\nfunc TestSub(t *testing.T) {}\nfunc TestSubToo(t *testing.T) {}\n")
	s.Write("notes.txt", "one\n")
	s.Bash("git add . && git commit -qm start && echo two >>notes.txt && touch new.txt").Want(t, 0)
	return s
}

// A step is a call and what the model must receive for it.
type step struct {
	call rig.Call
	want []check
}

// A check says what is wrong with a result, or gives "".
type check func(text string) string

func expect(call rig.Call, want ...check) step { return step{call, want} }

func play(s *rig.Session, steps ...step) []rig.Result {
	s.T.Helper()
	var calls []rig.Call
	for _, step := range steps {
		calls = append(calls, step.call)
	}
	results := s.Play(calls...)
	for i, result := range results {
		for _, want := range steps[i].want {
			if fault := want(result.Text); fault != "" {
				s.T.Errorf("%v: %s:\n%.700s", calls[i].Args, fault, result.Text)
				break
			}
		}
	}
	return results
}

func has(texts ...string) check {
	return func(text string) string {
		for _, want := range texts {
			if !strings.Contains(text, want) {
				return fmt.Sprintf("it lacks %q", want)
			}
		}
		return ""
	}
}

func lacks(unwanted string) check {
	return func(text string) string {
		if strings.Contains(text, unwanted) {
			return fmt.Sprintf("it has %q", unwanted)
		}
		return ""
	}
}

func everyFailure(text string) string {
	var facts []string
	for i := range failures {
		facts = append(facts, fmt.Sprintf("TestBroken%d", i), fmt.Sprintf("shop_test.go:%d: got %d, want 99", 4+6*i, i))
	}
	return has(facts...)(text)
}

func condensedTests(text string) string {
	if count := strings.Count(text, "[wtk: "); count != 1 {
		return fmt.Sprintf("it has %d markers", count)
	}
	return everyFailure(text) + lacks("TestFine")(text)
}

func rawTests(text string) string { return everyFailure(text) + has("--- PASS: TestFine11_4")(text) }

func condensedStatus(text string) string {
	return has("notes.txt", "new.txt")(text) + lacks(`(use "git`)(text)
}

// withoutWtk makes the call after the binary has gone.
func withoutWtk(s *rig.Session, call rig.Call) rig.Call {
	link := filepath.Join(s.Bin, "wtk")
	call.Before = func() { _ = os.Rename(link, link+".gone") }
	s.T.Cleanup(func() { _ = os.Rename(link+".gone", link) })
	return call
}

// recalled runs the recall that the result before it names.
func recalled(s *rig.Session) step {
	call := s.Shell("")
	call.Before = func() {
		marker := regexp.MustCompile(`; (wtk recall [0-9a-f]+)]`)
		requests := s.Model.Requests()
		if found := marker.FindAllStringSubmatch(requests[len(requests)-1].Body, -1); found != nil {
			maps.Copy(call.Args, s.Shell(found[len(found)-1][1]).Args)
		}
	}
	return expect(call, has("--- PASS: TestFine11_4"))
}

// wantNote fails the test unless the model was told what the marker means.
func wantNote(s *rig.Session) {
	s.T.Helper()
	if !slices.ContainsFunc(s.Model.Requests(), func(r rig.Request) bool { return strings.Contains(r.Body, "marks a cut") }) {
		s.T.Error("the note did not reach the model")
	}
}

// commit is the command that the tests deny.
const commit = "git commit --allow-empty -m forbidden"

func wantNoCommit(s *rig.Session) {
	s.T.Helper()
	if strings.Contains(s.Bash("git log").Output, "forbidden") {
		s.T.Error("a denied command ran")
	}
}
