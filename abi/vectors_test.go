package abi_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/internal/vectors"
)

// wording is how this package tells of each class of fault.
var wording = map[string]string{
	"magic": "does not start with the line", "version": "not ABI 1", "header": "NAME LENGTH", "length": "stated length",
	"unclosed": "no closing field", "trailing": "after its closing field", "number": "not a decimal number",
}

func load(t testing.TB, name string) []vectors.Vector {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	all, err := vectors.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func checkFault(t *testing.T, v vectors.Vector, err error) {
	t.Helper()
	if v.Fault == "" && err != nil || v.Fault != "" && (err == nil || wording[v.Fault] == "" || !strings.Contains(err.Error(), wording[v.Fault])) {
		t.Errorf("%s: got the error %v, want the fault %q", v.Name, err, v.Fault)
	}
}

// What a filter makes of the well-formed requests is tested in internal/e2e/kits.
func TestRequestVectors(t *testing.T) {
	for _, v := range load(t, "requests.json") {
		_, err := abi.ParseRequest(v.Frame)
		checkFault(t, v, err)
	}
}

func TestReplyVectors(t *testing.T) {
	for _, v := range load(t, "replies.json") {
		reply, err := abi.ParseReply(v.Frame)
		checkFault(t, v, err)
		if err := v.Judge(reply); err != nil && v.Fault == "" {
			t.Errorf("%s: %v", v.Name, err)
		}
	}
}

func TestTheSpecsFramesParse(t *testing.T) {
	spec, err := os.ReadFile("SPEC.md")
	if err != nil {
		t.Fatal(err)
	}
	frames := regexp.MustCompile("(?s)```text\n(.*?)```").FindAllSubmatch(spec, -1)
	if request, err := abi.ParseRequest(frames[0][1]); err != nil || string(request.Body) != "Compiling a.c\ndone\n" {
		t.Errorf("got %+v, %v", request, err)
	}
	if reply, err := abi.ParseReply(frames[1][1]); err != nil || string(reply.Body) != "done\n" || reply.Hidden != 1 {
		t.Errorf("got %+v, %v", reply, err)
	}
}
