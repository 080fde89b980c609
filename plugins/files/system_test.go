package main

import (
	"testing"

	"github.com/wtk-project/wtk/sdk/sdktest"
)

func TestProcessWithoutHeadingKeepsItsCommandExact(t *testing.T) {
	const row = "root      9310  0.0  0.0   2948  1852 ?        S    16:51   0:00 tail -f two  spaces\n"
	if got, want := sdktest.Text(filter, "ps", row, "ps", "aux"), "root 9310 0.0 0.0 2948 1852 ? S 16:51 0:00 tail -f two  spaces\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
