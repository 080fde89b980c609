package jsonscan_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/wtk-project/wtk/sdk/jsonscan"
)

func TestParseKeepsOrderRepeatsAndDigits(t *testing.T) {
	doc, err := jsonscan.Parse("\ufeff" + `{"z": 12345678901234567890123, "a": [1.50, {"k\u0065y": "x y"}], "z": -0e+1}`)
	if err != nil {
		t.Fatal(err)
	}
	var members []string
	for _, member := range doc.Items {
		members = append(members, member.Key()+"="+member.Compact())
	}
	for want, got := range map[string]string{
		`z=12345678901234567890123 a=[1.50,{"k\u0065y":"x y"}] z=-0e+1`: strings.Join(members, " "),
		"-0e+1": doc.Get("z").Text(),
		"x y":   doc.Get("a").Items[1].Get("key").Text(),
		"":      doc.Get("a", "key").Text(),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestParseFirstGivesTheRest(t *testing.T) {
	v, rest, err := jsonscan.ParseFirst(" [1]\nwarning")
	if v.Raw != "[1]" || rest != "\nwarning" || err != nil {
		t.Errorf("got %q, %q, %v", v.Raw, rest, err)
	}
}

func TestErrorsNamePlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "line 1, column 1: expected a value, but the text ends",
		"{\n \"a\": 1,\n}":       "line 3, column 1: expected a key in double quotes",
		"[1 2]":                  "line 1, column 4: expected a comma or ]",
		"{} x":                   "line 1, column 4: expected nothing after the value",
		strings.Repeat("[", 1e6): "line 1, column 513: nested more than 512 levels deep",
	} {
		if _, err := jsonscan.Parse(text); err == nil || err.Error() != want {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a": [1, 2.5e-3, true, false, null], "b": {}, "c": [ ]}`, `"\ud83d\ude00 \ud83d \ude00\n\/\\\" \u00e9"`,
		`[1,]`, `01`, `-`, `1.`, `1e`, `"\x"`, `"\u12"`, `"\u+123"`, "\"a\nb\"", `"\`, `{"a" 1}`, `nul`, "[\"\xff\"]", "1\x00", `["\\", " "]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.HasPrefix(text, "\ufeff") || len(text) > jsonscan.MaxDepth {
			t.Skip()
		}
		var want bytes.Buffer
		valid := json.Compact(&want, []byte(text)) == nil
		got, err := jsonscan.Compact(text)
		v, parseErr := jsonscan.Parse(text)
		if (err == nil) != valid || (parseErr == nil) != valid || got != want.String() {
			t.Fatalf("%q: got %q, %v, %v; want %q", text, got, err, parseErr, &want)
		}
		var decoded string
		if v.Kind == jsonscan.String && utf8.ValidString(text) && (json.Unmarshal([]byte(text), &decoded) != nil || decoded != v.Text()) {
			t.Errorf("%s: decoded as %q, want %q", text, v.Text(), decoded)
		}
	})
}
