package main

import (
	"testing"

	"github.com/wtk-project/wtk/sdk/sdktest"
)

func TestNameStartsAfterTheDate(t *testing.T) {
	for rest, want := range map[string]string{
		"Jan  2  2020 2021 10:30 plan": "2021 10:30 plan",
		"Jan  2 10:30  leading space":  " leading space",
		"2020-01-02 10:30 2021":        "2021",
		"2020-01-02  budget 2021 x":    "", // an ISO date with no time leaves the name in doubt
		"1577923200 a b c d":           "",
	} {
		if got := parseEntry("-rw-r--r-- 1 dev dev 12 " + rest).name; got != want {
			t.Errorf("%q: got %q, want %q", rest, got, want)
		}
	}
}

func TestListingsThatStay(t *testing.T) {
	for _, text := range []string{"a\nmy notes\nb\n", "-rw-r--r-- 1 dev dev 12 Jan  2 10:30 only\n"} {
		if got := sdktest.Text(filter, "ls", text, "ls"); got != "[unchanged]\n" {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
