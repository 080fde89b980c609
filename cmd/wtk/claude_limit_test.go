//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// asClaudeCuts returns what Claude Code passes on of a failure: both ends of as much as it reads.
func asClaudeCuts(output string, read int) string {
	const half = 5000
	if output = output[:min(len(output), read)]; len(output) <= 2*half {
		return output
	}
	return output[:half] + "\n" + output[len(output)-half:]
}

func TestALongFailureKeepsEveryNameAndItsEndInClaudeCode(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	u.Setenv("CLAUDECODE", "1")
	run, facts := "", []string{"0.52s"} // composed
	for i := range 60 {
		facts = append(facts, fmt.Sprintf("TestPrice%02d", i))
		run += fmt.Sprintf("--- FAIL: TestPrice%02d (0.00s)\n    shop_test.go:%d: got %s\n", i, i+1, strings.Repeat(fmt.Sprint(i*7919, " "), 150))
	}
	run += "FAIL\nFAIL\tshop\t0.52s\n"
	u.Replay("go", run, 1)
	for _, read := range []int{30_000, 6000} {
		u.Write(filepath.Join(u.Home, ".claude", "settings.json"), fmt.Sprintf(`{"bashOutputMaxChars":%d}`, read))
		got := u.Wtk("go", "test").Want(t, 1, "lines hidden (past the output limit)")
		wtktest.Result{Output: asClaudeCuts(got.Output, read)}.Want(t, 0, facts...)
		u.Wtk("recall", got.RecallID(), "--full").Is(t, 0, run)
	}
}
