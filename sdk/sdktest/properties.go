package sdktest

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/sdk"
)

const (
	unknownLine = "Quokka 7731 strayed onto the mezzanine"
	invalidLine = "caf\xe9 \xff\xfe strayed onto the mezzanine"
	// bytesPerProperty bounds the work: a small recording is varied at every line, a large one at a sample.
	bytesPerProperty = 300 << 10
	minPositions     = 8
)

func checkProperties(t *testing.T, filter sdk.Filter, c cases.Case) {
	lines := slices.Collect(bytes.Lines(c.Output))
	if n := len(lines); n > 0 && !bytes.HasSuffix(lines[n-1], []byte("\n")) {
		lines[n-1] = append(slices.Clone(lines[n-1]), '\n')
	}
	// holds fails the test if body holds a fact that the filter's answer lacks.
	holds := func(variation string, body []byte, partial bool, extra ...string) {
		request := c.Request()
		request.Body, request.Partial = body, partial
		if partial {
			request.Exit = nil
		}
		reply := filter.Apply(request)
		checkLosses(t, variation, body, reply)
		shown := cases.Shown(body, reply)
		lost := cases.Missing(slices.Concat(c.Keep, extra), shown)
		if absent := cases.Missing(lost, body); len(lost) > len(absent) {
			lost = slices.DeleteFunc(lost, func(fact string) bool { return slices.Contains(absent, fact) })
			t.Fatalf("%s: lost %q from:\n%s", variation, lost[0], shown[:min(len(shown), 4000)])
		}
	}

	for i, at := range positions(len(lines), len(c.Output)) {
		first, last := bytes.Join(lines[:at], nil), bytes.Join(lines[at:], nil)
		stray := []string{unknownLine, invalidLine}[i%2]
		holds(fmt.Sprintf("an unknown line after line %d", at), slices.Concat(first, []byte(stray+"\n"), last), false, stray)
		holds(fmt.Sprintf("the first %d lines", at), first, true)
		holds(fmt.Sprintf("all after line %d", at), last, true)
	}
	holds("CRLF", bytes.ReplaceAll(c.Output, []byte("\n"), []byte("\r\n")), false)
	var coloured []byte
	for _, line := range lines {
		coloured = fmt.Appendf(coloured, "\x1b[1;31m%s\x1b[0m\n", bytes.TrimSuffix(line, []byte("\n")))
	}
	holds("colour", coloured, false)
	if filter.Apply(c.Request()).Audited {
		checkStrays(t, filter, c, lines)
	}
}

// positions picks the line boundaries to vary, the same ones in every run.
func positions(lines, size int) []int {
	all := rand.New(rand.NewPCG(uint64(lines), uint64(size))).Perm(lines + 1)
	return all[:min(len(all), max(minPositions, bytesPerProperty/max(size, 1)))]
}
