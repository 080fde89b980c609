package main

import (
	"strings"
	"testing"

	"github.com/wtk-project/wtk/sdk/sdktest"
)

func TestTerminal(t *testing.T) {
	for text, want := range map[string]string{
		"get a 10%\rget a 55%\rget a 100%\n":             "get a 100%\n",
		"⠋ linking\x1b[2K\x1b[1G⠙ linking\n":             "⠙ linking\n",
		"get a1 100%\rget a2 100%\n":                     "get a1 100%\nget a2 100%\n",
		"cannot open x\rdone 100%\n":                     "cannot open x\ndone 100%\n",
		"1/3 failed\r2/3 failed\n":                       "1/3 failed\n2/3 failed\n",
		"get 10%\nget 30%\nget 50%\nget 70%\nget 100%\n": "get 100%\n[hidden: 4 (progress)]\n",
		"cpu 10%\ncpu 30%\ncpu 50%\ncpu 70%\ncpu 90%\n":  "[unchanged]\n",
		"a 1 10%\na 2 30%\na 3 50%\na 4 70%\na 5 100%\n": "[unchanged]\n",
		"1\r2\r3\r":                           "1\n2\n3\n",
		"padded  \r\n\n\n\n- want \n+ want\n": "padded\n\n- want \n+ want\n",
		"}\n}\n}\n":                           "[unchanged]\n",
		strings.Repeat("+ the same new line\n", 20): "[unchanged]\n",
	} {
		if got := sdktest.Text(filter, "terminal", text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
