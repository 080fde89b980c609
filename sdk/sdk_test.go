package sdk_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/sdk"
)

func ExampleFilter() {
	var hidePasses sdk.Filter = func(in sdk.Input, out *sdk.Output) {
		for _, line := range in.Lines() {
			if sdk.Scan(line, "PASS %w (%fs)") {
				out.Hide(1, "passing tests")
			} else {
				out.Line(line)
			}
		}
	}
	reply := hidePasses.Apply(abi.Request{Body: []byte("PASS one (0.1s)\n\x1b[31mFAIL\x1b[0m two\r\nPASS three (2s)\n")})
	fmt.Printf("%s%d %v", reply.Body, reply.Hidden, reply.Kinds)
	// Output:
	// FAIL two
	// 2 [passing tests]
}

func TestOutcomes(t *testing.T) {
	filter := sdk.ByName(map[string]sdk.Filter{
		"copy":  func(in sdk.Input, out *sdk.Output) { out.Text(in.Text) },
		"fail":  func(_ sdk.Input, out *sdk.Output) { out.Line("x"); out.Fail("no") },
		"empty": func(sdk.Input, *sdk.Output) {},
	})
	for name, want := range map[string]abi.Outcome{"copy": abi.Unchanged, "other": abi.Unchanged, "fail": abi.Failed, "empty": abi.Changed} {
		if got := filter.Apply(abi.Request{Filter: name, Body: []byte("text")}).Outcome; got != want {
			t.Errorf("%s: outcome %d, want %d", name, got, want)
		}
	}
}

func TestScan(t *testing.T) {
	for _, c := range []struct {
		line, pattern string
		want          []string // nil for no match
	}{
		{"a/b.go:12:3: bad: thing", "%w:%d:%d: %s", []string{"a/b.go", "12", "3", "bad: thing"}},
		{`C:\b.go:12: x`, "%w:%d: %s", []string{`C:\b.go`, "12", "x"}},
		{"  ok 1,50s", "%_ok %fs", []string{"1,50"}},
		{"commit 0aF9 (x)", "commit %x%s", []string{"0aF9", " (x)"}},
		{"[ 50%]", "[%_%d%%]", []string{"50"}},
		{"two words", "%w", nil},
		{"", "%w", nil},
		{"12 more", "%d", nil},
		{strings.Repeat("a", 1<<16), "%sa%sa%sa%sb", nil},
	} {
		got := make([]string, 4)
		matched := sdk.Scan(c.line, c.pattern, &got[0], &got[1], &got[2], &got[3])
		if want := append(c.want, make([]string, 4-len(c.want))...); matched != (c.want != nil) || !slices.Equal(got, want) {
			t.Errorf("Scan(%.40q, %q) = %v, %q", c.line, c.pattern, matched, got)
		}
	}
}

func TestStripANSI(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[1;31mred\x1b[0m\x1b[K":                       "red",
		"\x1b]8;;https://example.com\x1b\\link\x1b]8;;\a!": "link!",
		"\x1b(Bplain\x1b[?25l":                             "plain",
		"cut \x1b[3":                                       "cut \x1b[3",
		"\x1b]unended\nerror: kept\a":                      "\x1b]unended\nerror: kept\a",
		"\xff\x1b":                                         "\xff\x1b",
	} {
		if got := sdk.StripANSI(text); got != want {
			t.Errorf("StripANSI(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLines(t *testing.T) {
	const text = "a\r\n\nb\rc\nd"
	if got := sdk.Lines(text); !slices.Equal(got, []string{"a", "", "b\rc", "d"}) {
		t.Errorf("Lines gave %q", got)
	}
	if got := sdk.ExactLines(text); !slices.Equal(got, []string{"a\r", "", "b\rc", "d"}) {
		t.Errorf("ExactLines gave %q", got)
	}
}

func TestScanAgreesWithRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(alphabet []string, most int) (text string) {
		for range random.IntN(most) {
			text += alphabet[random.IntN(len(alphabet))]
		}
		return text
	}
	bytes := []string{"a", "b", " ", "\t"}
	verbs := strings.NewReplacer("%s", "(.*?)", "%w", "([^ \t]+?)")
	for range 5000 {
		line, pattern := pick(bytes, 12), pick([]string{"a", "b", " ", "%s", "%w"}, 3)+pick([]string{"a", " "}, 2)
		got := make([]string, 2)
		want := regexp.MustCompile("^" + verbs.Replace(pattern) + "$").FindStringSubmatch(line)
		if matched := sdk.Scan(line, pattern, &got[0], &got[1]); matched != (want != nil) || matched && !slices.Equal(got[:len(want)-1], want[1:]) {
			t.Fatalf("Scan(%q, %q) = %v, %q", line, pattern, matched, got)
		}
	}
}
