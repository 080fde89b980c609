package main

import (
	"testing"

	"github.com/wtk-project/wtk/sdk/sdktest"
)

func TestEdges(t *testing.T) {
	const empty = "test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 8 filtered out; finished in 0.00s\n"
	const failed = "test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s\n"
	for name, c := range map[string]struct{ text, want string }{
		"a filter that chose no test":  {"running 0 tests\n" + empty, empty},
		"a suite that is still silent": {"running 2 tests\ntest slow has been running for over 60 seconds\n", "[unchanged]\n"},
		"one name failing in two suites": {
			"test a ... FAILED\n---- a stdout ----\n" + failed + "test a ... FAILED\n" + failed,
			"---- a stdout ----\n" + failed + "test a ... FAILED\n" + failed,
		},
		"a value whose heading was cut off": {"error: no colour\n --> a.toml:1:1\n  |\n1 | colour = 3\n  | ^\nfailures:\n    a\n", "[unchanged]\n"},
		"a panic in another thread":         {"---- a stdout ----\nthread 'worker' panicked at src/a.rs:1:1:\n", "[unchanged]\n"},
	} {
		if got := sdktest.Text(filter, "cargo-test", c.text); got != c.want {
			t.Errorf("%s became:\n%s", name, got)
		}
	}
}
