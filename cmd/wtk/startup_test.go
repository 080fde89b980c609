package main

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// Every hook call and wrapped command pays for the initialisers of all packages.
func TestPackagesDoLittleAtStart(t *testing.T) {
	t.Parallel()
	const maxBytes = 8 << 10 // about what one compiled regular expression takes
	user := wtktest.NewUser(t)
	user.Setenv("GODEBUG", "inittrace=1")
	trace := regexp.MustCompile(`(?m)^init (github.com/wtk-project/\S+) .* (\d+) bytes`)
	initialisers := trace.FindAllStringSubmatch(user.Wtk("--version").Output, -1)
	if len(initialisers) == 0 {
		t.Fatal("the runtime traced no initialiser")
	}
	for _, match := range initialisers {
		if size, _ := strconv.Atoi(match[2]); size > maxBytes {
			t.Errorf("%s allocates %d bytes at each start; use lazy.Regexp or sync.OnceValue", match[1], size)
		}
	}
}
