package sdktest

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/sdk"
)

// strays are lines that a test, a plugin or a neighbouring process might print
// amid a tool's output. Each resembles something that filters remove.
var strays = []string{
	"  migration 7731 on quokka-3: started",
	"    quokka lease 7731 has expired",
	"\tquokka lease 7731 has expired",
	"etc/quokka.cfg:7731:9: warning: the mezzanine key is stale",
	"error: quokka 7731 could not reach the mezzanine",
	"  Error: quokka 7731 could not reach the mezzanine",
	"quokka 7731: started",
	"Downloading the quokka ledger failed after 7731 ms",
	"Compiling the quokka ledger for shard 7731 ... gave up",
	"[quokka] 12/7731 rows migrated (3%), 2 rejected",
	"ok, but quokka 7731 is still locked",
}

// checkStrays fails the test if a stray line, put between two of lines, loses a word.
// It compares words, since a filter may regroup a diagnostic.
func checkStrays(t *testing.T, filter sdk.Filter, c cases.Case, lines [][]byte) {
	for _, pick := range positions((len(lines)+1)*len(strays)-1, len(c.Output)) {
		at, stray := pick/len(strays), strays[pick%len(strays)]
		request := c.Request()
		request.Body = slices.Concat(bytes.Join(lines[:at], nil), []byte(stray+"\n"), bytes.Join(lines[at:], nil))
		reply := filter.Apply(request)
		shown := cases.Shown(request.Body, reply)
		isLost := func(word string) bool { return !bytes.Contains(shown, []byte(word)) }
		lost := slices.ContainsFunc(cases.Words(stray), isLost)
		if lost && (at == 0 || !continuesOmitted(stray, string(lines[at-1]), at, reply)) {
			t.Fatalf("the stray line %q after line %d is lost from:\n%s", stray, at, shown[:min(len(shown), 4000)])
		}
	}
}

// continuesOmitted reports whether stray is indented deeply under an indented line
// that was omitted. Nothing then tells it from a frame's source or a log's next line.
func continuesOmitted(stray, above string, number int, reply abi.Reply) bool {
	isDeep := strings.HasPrefix(stray, "    ") || stray[0] == '\t'
	isOmitted := slices.ContainsFunc(reply.Omitted, func(o abi.Omission) bool {
		return o.Text == "" && o.First <= number && number <= o.Last
	})
	return isDeep && isOmitted && sdk.Indent(sdk.StripANSI(above)) > 0
}
