//go:build e2e

package agents

import (
	"testing"

	"github.com/wtk-project/wtk/internal/e2e/rig"
)

func TestOpenCode(t *testing.T) {
	s := newProject(t, rig.OpenCode)
	s.Configure(rig.Map{"permission": rig.Map{"bash": rig.Map{"*": "deny", "git *": "allow", "git commit *": "deny", "go *": "allow", "wtk *": "allow"}}})
	s.Init("-g")
	play(s,
		expect(s.Shell(goTest), condensedTests),
		recalled(s),
		expect(s.Shell("git status"), condensedStatus),
		expect(s.Shell(longTests), condensedTests),
		expect(s.Shell("go test -v .").With("workdir", "sub"), has("shop/sub"), lacks("TestBroken")),
		expect(s.Shell(commit), has("rule")),
		expect(s.Shell("wtk bypass "+commit), has("deny rule")),
		expect(withoutWtk(s, s.Shell(goTest)), rawTests),
	)
	wantNoCommit(s)
	wantNote(s)
}
