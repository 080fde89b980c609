//go:build unix

package main

import (
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

func TestOutputsPartedByAnEchoAreCondensedAfterTheRun(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	after := func(line, output string) string {
		replacement, _ := claudeResult(u, "Bash", map[string]any{"command": line}, map[string]any{"stdout": output}).(map[string]any)
		shown, _ := replacement["stdout"].(string)
		return shown
	}
	log, tests := recording(t, "git", "git-log-recent"), recording(t, "go", "go-test-verbose-pass")
	const line = `git log && echo "== copy ==" && cat saved.txt && echo --- && git log`
	output := log + "== copy ==\n" + tests + "---\n" + log

	alone := after("git log", log)
	shown := after(line, output)
	if want := alone + "== copy ==\n" + tests + "---\n" + alone; alone == "" || shown != want {
		t.Errorf("got:\n%s\nwant:\n%s", shown, want)
	}
	u.Wtk("recall", wtktest.Result{Output: shown}.RecallID(), "--full").Is(t, 0, log)

	for why, kept := range map[string]string{
		"it is condensed already":   shown,
		"the file holds the echo":   strings.Replace(output, tests, "---\n", 1),
		"the agent would cut it":    strings.Replace(output, tests, strings.Repeat("text\n", 6000), 1),
		"an echo's text is missing": log + log,
	} {
		if got := after(line, kept); got != "" {
			t.Errorf("%s, and yet it became:\n%.500s", why, got)
		}
	}
}
