package main

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/registry"
	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/sdktest"
)

func TestLookalikesStay(t *testing.T) {
	for _, c := range []struct{ why, filter, text string }{
		{"a tick in a diff", "jest", "  ● prints\n    - a\n      ✓ done\n"},
		{"a tick in a diff", "vitest", " FAIL  a.test.js > prints\n  ✓ done\n"},
		{"a tick in a diff", "mocha", "  1 failing\n  1) prints:\n       ✔ done\n"},
		{"an excerpt that no place names", "jest", "    > 7 | a\n        | ^\n"},
		{"the file that console output belongs to", "jest", "PASS a.test.js\n  ● Console\n    console.log\n      loan 17 opened\n"},
		{"a tick that a test printed", "vitest", "stdout | a.test.js > prints\n  ✓ done\n"},
		{"a project's internal folder", "mocha", "at a (internal/modules/a.js:1:2)\nat b (test/a.js:3:4)\n"},
		{"a failure with no report", "vitest", "   × caps the fine 9ms\n     → expected 800\n"},
		{"a failure with no report", "mocha", "  fines\n    1) caps the fine\n"},
		{"another tool's tick", "vitest", " ✓ Compiled successfully\n"},
		{"one banner for each package", "npm-script", "> a@1.0.0 test\n> jest\n\n> b@1.0.0 test\n> jest\n"},
		{"a package listed nowhere else", "npm-ls", "   ms@2.1.3 deduped\n"},
	} {
		if got := sdktest.Text(filter, c.filter, c.text, "npm", "ls"); got != "[unchanged]\n" {
			t.Errorf("%s, %s: got %q", c.filter, c.why, got)
		}
	}
}

func TestReshaping(t *testing.T) {
	for _, c := range []struct{ filter, text, want string }{
		{"eslint", "a.js\n  1:2  error  No  semi\n  3:4  error  No  semi\n\nb.js\n  5:6  error  No  semi\n", "a.js:1:2, 3:4: error No semi\nb.js:5:6: error No semi\n"},
		{"eslint", "  1:2  error  A\n  2:2  error  B\n  3:4  error  A\nmore\n", "1:2 error A\n2:2 error B\n3:4 error A\nmore\n"},
		{"tsc", "app/(my site)/a.ts(1,2): error TS1: x\n", "app/(my site)/a.ts:1:2: error TS1: x\n"},
		{"jest", strings.Repeat("    ○ skipped a\n", manySkipped+1) + "Tests: 11 skipped\n", "Tests: 11 skipped\n[hidden: 11 (skipped tests)]\n"},
		{"jest", "Summary of all failing tests\nFAIL a.js\n  ● b\n    c\n", "FAIL a.js\n  ● b\n    c\n"},
		{"npm-script", "\n> a@1.0.0 build\n> make\n\nbuilt\n", "> make\n\nbuilt\n"},
	} {
		if got := sdktest.Text(filter, c.filter, c.text); got != c.want {
			t.Errorf("%s on %q: got %q, want %q", c.filter, c.text, got, c.want)
		}
	}
}

// A wrapper script gets a tool's filter only through its signature, and may get any other tool's as well.
func TestUnderAWrapper(t *testing.T) {
	data, err := os.ReadFile(registry.ManifestFile)
	if err != nil {
		t.Fatal(err)
	}
	manifest, err := registry.ParseManifest(data)
	if err != nil {
		t.Fatal(err)
	}
	nothingToCondense := []string{"jest-no-tests", "prettier-2-write"}
	for _, c := range recordings(t) {
		request, plain := c.Request(), "\n"+sdk.StripANSI(string(c.Output))
		for _, signature := range manifest.Signatures {
			if signature.Filter == c.Filter && !sdk.Contains(plain, signature.Text...) && !slices.Contains(nothingToCondense, c.Name) {
				t.Errorf("%s lacks its tool's signature", c.Name)
			}
			request.Filter = signature.Filter
			request.Body = cases.Shown(request.Body, filter.Apply(request))
		}
		if lost := cases.Missing(c.Keep, request.Body); len(lost) > 0 {
			t.Errorf("%s lost %q to another tool's filter", c.Name, lost)
		}
	}
}

func BenchmarkTenMegabytes(b *testing.B) {
	for _, c := range recordings(b) {
		if !strings.HasSuffix(c.Name, "three-failures") && !strings.HasSuffix(c.Name, "s-all") {
			continue
		}
		request := c.Request()
		request.Body = bytes.Repeat(c.Output, 10<<20/len(c.Output))
		b.Run(c.Name, func(b *testing.B) {
			for b.Loop() {
				filter.Apply(request)
			}
		})
	}
}

func recordings(t testing.TB) []cases.Case {
	all, err := cases.Load(os.DirFS("."))
	if err != nil {
		t.Fatal(err)
	}
	return all
}
