package method

import (
	"encoding/base64"
	"encoding/hex"
	"math/rand/v2"
	"strings"
	"testing"
)

type tally int

func (n *tally) Hide(lines int, _ string) { *n += tally(lines) }

const same = "the text as it is"

func expect(t *testing.T, name string, text Text, want string, hidden tally) {
	t.Helper()
	if want == same {
		want = text.Body
	}
	m, _ := Named(name)
	var counted tally
	if got := m.Apply(text, &counted); got != want || counted != hidden {
		t.Errorf("%s gave, with %d hidden:\n%.2000s\nwant, with %d:\n%.2000s", name, counted, got, hidden, want)
	}
}

func TestOnlyBinaryBlobsAreElided(t *testing.T) {
	noise := make([]byte, 1500)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	blob := base64.StdEncoding.EncodeToString(noise)
	expect(t, "base64-elide", Text{Body: `{"png":"data:image/png;base64,` + blob + `","a":"\n` + blob + `=="}`},
		`{"png":"data:image/png;base64,<1500 bytes in base64>","a":"\n<1500 bytes in base64>"}`, 2)
	for _, kept := range []string{
		blob[:1000], hex.EncodeToString(noise), strings.Repeat("ACGT", 500), "header." + blob, "https://example.com/?token=" + blob, `\`, `\u00`,
		base64.StdEncoding.EncodeToString([]byte(strings.Repeat("package main // 42 é\n", 90))),
	} {
		expect(t, "base64-elide", Text{Body: kept}, same, 0)
	}
}

func TestPages(t *testing.T) {
	for body, want := range map[string]string{
		"<p>a &lt; b&nbsp;<b>c</b>d <del>$9</del> 10<sup>3</sup>":                                   "a < b cd ~~$9~~ 10^3",
		"<pre><span>if a {</span>\n\t```\n}</pre>":                                                  "````\nif a {\n\t```\n}\n````",
		"<pre><div>one</div><div>two<br>three</div></pre>":                                          "```\none\ntwo\nthree\n```",
		`<p>see <a href="/a"><img alt="logo" src="data:,x"></a> <a href="/b"></a>`:                  "see [logo](/a) [](/b)",
		`<ol start="4"><li><p>a</p><p>b</p><li><input type="checkbox" checked> c</ol>`:              "4. a\n  b\n5. [x] c",
		`<table><tr><th colspan="2">a<th>b<tr><td><td><p>c</p><p>d</p><td>e</table>`:                "| a || b |\n| | c d | e |",
		"<body><noscript>Turn on scripts</noscript><x-y>kept</x-y><script>gone()</script><!-- -->.": "Turn on scripts\nkept.",
	} {
		expect(t, "web-md", Text{Body: "Contents of a page:\n<!DOCTYPE html>" + body}, "Contents of a page:\n"+want+"\n", 1)
	}
	for _, kept := range []string{
		"<div>a fragment</div>", "```\n<html>quoted</html>\n```", "<html><title>App</title><script>data = [1]</script></html>",
		"<html>" + strings.Repeat("<div>a", 600),
	} {
		expect(t, "web-md", Text{Body: kept}, same, 0)
	}
}

func TestMarkdownKeepsItsCode(t *testing.T) {
	code := "````\n```\n\n\n|  a  |\n````\n"
	expect(t, "md-slim", Text{Body: "a\n\n\n\n| b    | c |\n" + code}, "a\n\n| b | c |\n"+code, 0)
}

func TestPathsKeepRemarksAndOddNames(t *testing.T) {
	expect(t, "path-group", Text{Body: "src/a.go\nsrc/my file.go\nsrc/b.go\n\n(Results are truncated.)"},
		"src/: a.go b.go\nsrc/my file.go\n\n(Results are truncated.)", 0)
	expect(t, "path-group", Text{Body: "net/http\nnet/url\n", Lines: true}, same, 0)
	expect(t, "path-group", Text{Body: "src/a.go:3\nsrc/b.go:1\n"}, same, 0)
}

func TestLockfileKeepsWhatStandsOut(t *testing.T) {
	entry := func(name, host string) string {
		return name + "@1:\n  resolved \"" + host + "/" + name + "/-/" + name + "-1.0.0.tgz\"\n"
	}
	usual, odd := "https://npm.example.com", entry("c", "https://other.example.org")
	lock := entry("a", usual) + entry("b", usual) + odd
	expect(t, "lockfile", Text{Body: lock, File: "yarn.lock"}, "a@1:\nb@1:\n"+odd+"Where no address is shown, the download is from "+usual+"\n", 2)
	expect(t, "lockfile", Text{Body: "<<<<<<< HEAD\n" + lock, File: "yarn.lock"}, same, 0)
	expect(t, "lockfile", Text{Body: lock, File: "notes.txt"}, same, 0)
}
