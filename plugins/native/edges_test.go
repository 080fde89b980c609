package main

import (
	"testing"

	"github.com/wtk-project/wtk/sdk/sdktest"
)

func TestWhatMustStay(t *testing.T) {
	for name, c := range map[string]struct{ filter, text string }{
		"a test that never ended":     {"ctest", "    Start 4: full\n"},
		"a recipe's table and blanks": {"make", "  1 | Ada\n\n  2 | Grace\n[1/2] Seeding users\ndone\n"},
		"javac's excerpts":            {"make", "A.java:3: error: cannot find symbol\n  f();\n  ^\n  symbol: method f()\n"},
		"another language":            {"cc", "a.c:1:2: Fehler: erwartet\n    1 | x\n      | ^\n"},
		"the command of a failed link": {
			"make", "cc -o demo a.o\ncollect2: error: ld returned 1 exit status\n",
		},
		"the only place in the project": {
			"cc", "In file included from a.c:1:\n/usr/include/stdio.h:9:1: error: unknown type name\n",
		},
		"a check that failed":   {"cmake", "-- Detecting C compiler ABI info - failed\n"},
		"a fix of several rows": {"shellcheck", "Did you mean:\na\nb\n"},
	} {
		if got := sdktest.Text(filter, c.filter, c.text); got != "[unchanged]\n" {
			t.Errorf("%s became:\n%s", name, got)
		}
	}
}

func TestCompilerNames(t *testing.T) {
	for program, want := range map[string]bool{"arm-none-eabi-gcc-12": true, "clang++-19": true, "c++": true, "ghc": false, "clang-tidy": false, "": false} {
		if isCompiler(program) != want {
			t.Errorf("isCompiler(%q) = %v", program, !want)
		}
	}
}
