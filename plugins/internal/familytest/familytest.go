// Package familytest holds the checks that the plugins of the language families share.
package familytest

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/registry"
	"github.com/wtk-project/wtk/sdk"
)

// tailLines is how much of a run agents commonly ask for.
const tailLines = 20

// prose uses the words of the tools' own lines, as a README or a review does.
const prose = `
Run go vet ./... and go build ./... first. All tests passing (see below), with 3 problems (none new).
We wrote the tests using fixtures, and Package operations are slow. It compiled with warnings.
The source file) was checked, and 2 files inspected by hand. Test project layout is unchanged.
ok, that is all. Resolving dependencies takes a while; 12 examples are in the docs.
`

// Signatures checks the signatures of the plugin in the working directory. A
// recording that its filter halves must hold a signature, in its
// last lines too unless it is named in headOnly. No signature may be in prose,
// and a recording must keep its facts under every filter whose signature it holds.
func Signatures(t *testing.T, filter sdk.Filter, headOnly ...string) {
	t.Helper()
	data, err := os.ReadFile(registry.ManifestFile)
	if err != nil {
		t.Fatal(err)
	}
	manifest, err := registry.ParseManifest(data)
	if err != nil {
		t.Fatal(err)
	}
	for _, signature := range manifest.Signatures {
		if sdk.Contains(prose, signature.Text...) {
			t.Errorf("the signature of %s is found in prose", signature.Filter)
		}
	}
	for _, c := range recordings(t) {
		request, plain := c.Request(), "\n"+sdk.StripANSI(string(c.Output))
		lines := strings.Split(plain, "\n")
		tail := "\n" + strings.Join(lines[max(len(lines)-1-tailLines, 0):], "\n")
		inWhole, inTail := false, slices.Contains(headOnly, c.Name)
		for _, signature := range manifest.Signatures {
			if sdk.Contains(plain, signature.Text...) {
				inWhole, inTail = true, inTail || sdk.Contains(tail, signature.Text...)
				request.Filter = signature.Filter
				request.Body = cases.Shown(request.Body, filter.Apply(request))
			}
		}
		halved := 2*len(cases.Shown(c.Output, filter.Apply(c.Request()))) < len(plain)
		if halved && (!inWhole || !inTail) {
			t.Errorf("%s has a signature in the whole: %v, and in its last lines: %v", c.Name, inWhole, inTail)
		}
		if lost := cases.Missing(c.Keep, request.Body); len(lost) > 0 {
			t.Errorf("%s loses %q to the filters whose signatures it holds", c.Name, lost)
		}
	}
}

// Splices gives each filter pieces of its recordings and of the others, joined at
// random, as when processes share a terminal. It must not panic or lose a word.
func Splices(t *testing.T, filter sdk.Filter) {
	t.Helper()
	const rounds, pieces, mostLines = 10, 6, 12
	all, random := recordings(t), rand.New(rand.NewPCG(1, 2))
	for _, c := range all {
		for range rounds {
			request := c.Request()
			request.Body = nil
			for range pieces {
				source := c.Output
				if random.IntN(pieces) == 0 {
					source = all[random.IntN(len(all))].Output
				}
				lines := bytes.SplitAfter(source, []byte("\n"))
				lines = lines[random.IntN(len(lines)):]
				request.Body = append(request.Body, bytes.Join(lines[:min(len(lines), 1+random.IntN(mostLines))],
					nil)...)
			}
			if losses := cases.Losses(request.Body, filter.Apply(request)); len(losses) > 0 {
				t.Fatalf("%s loses words:\n%s\nfrom:\n%s", c.Filter, cases.Describe(losses), request.Body)
			}
		}
	}
}

// TenMegabytes benchmarks each filter on its longest recording, repeated to 10 MB.
func TenMegabytes(b *testing.B, filter sdk.Filter) {
	all, done := recordings(b), map[string]bool{}
	slices.SortStableFunc(all, func(x, y cases.Case) int { return len(y.Output) - len(x.Output) })
	for _, c := range all {
		if done[c.Filter] {
			continue
		}
		done[c.Filter] = true
		request := c.Request()
		request.Body = bytes.Repeat(c.Output, 10<<20/len(c.Output))
		b.Run(c.Filter, func(b *testing.B) {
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
