package source

import (
	"fmt"
	"strings"
	"testing"
)

func listOf(file string) []byte {
	var entries []string
	for version, abi := range map[string]int{"1.2.0": 1, "1.10.0": 1, "1.11.0-rc.1": 1, "2.0.0": 2} {
		entries = append(entries, fmt.Sprintf(`{"name": "a", "version": %q, "abi": %d, "host": ">= 1", "file": %q, "sha256": "%064d", "later": 1}`, version, abi, file, 0))
	}
	return []byte(`{"schema": 1, "plugins": [` + strings.Join(entries, ",") + "]}")
}

func TestResolveTakesTheNewestReleaseThatFits(t *testing.T) {
	var x Index
	if err := x.parse(listOf("a.tar.gz")); err != nil {
		t.Fatal(err)
	}
	for constraint, want := range map[string]string{"": "1.10.0", "< 1.10": "1.2.0", "1.11.0-rc.1": "1.11.0-rc.1", "2": "needs ABI 2", "^1": "not a version constraint"} {
		if e, err := x.Resolve("a", constraint); e.Version != want && (err == nil || want[0] == '1' || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %s, %v", constraint, e.Version, err)
		}
	}
}

func TestFaultyListsAreRefused(t *testing.T) {
	for cause, list := range map[string][]byte{"damaged": listOf("../a.tar.gz"), "upgrade wtk": []byte(`{"schema": 3}`), "not a plugin index": []byte("<html>")} {
		if err := new(Index).parse(list); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func FuzzList(f *testing.F) {
	f.Add(listOf("a.tar.gz"), ">= 1")
	f.Fuzz(func(t *testing.T, list []byte, constraint string) {
		if x := new(Index); x.parse(list) == nil {
			if e, err := x.Resolve("a", constraint); err == nil && (e.Name != "a" || strings.HasPrefix(e.File, "../")) {
				t.Errorf("resolved to %+v", e)
			}
		}
	})
}
