package pipeline

import (
	"strings"
	"testing"
)

const aRule = "[[hook.after_tool.mcp]]\n"

// refusals gives, for each faulty file, how its first fault starts.
var refusals = map[string]string{
	"\n[task.bulk]\nkind='summarize'":                        `2: "task" is not supported: wtk sends no work to a second model`,
	"[upstream.cheap]":                                       `1: "upstream" is not supported`,
	"[classifier.c]":                                         `1: "classifier" is not supported`,
	"[[directive]]\nuse='terse-output'":                      `1: "directive" is not supported`,
	"[[hook.before_tool.read]]":                              `1: "hook.before_tool" is not supported`,
	"[[proxy.request.cache]]":                                `1: "proxy.request.cache" is not supported`,
	"[pipeline]\nextends=['rtk:default','rtk:terse']":        `2: extends "rtk:terse" is not supported`,
	"[guards]\nnever_worse=false":                            `2: never_worse = false is not supported`,
	aRule + "action='route'":                                 `2: action "route" is not supported`,
	aRule + "use=[\n'ansi',\n'cap']":                         `4: method "cap" is not supported: it drops facts`,
	aRule + "use='ansi'\nwhen.file_lines_gt=9":               `3: fact "file_lines" is not supported`,
	aRule + "use='ansi'\nwhen.tokens_in=9":                   `3: fact "tokens_in" is not supported`,
	aRule + "use='tooon'":                                    `2: no method or installed filter is named "tooon"`,
	aRule + "use='ansi'\nwhen.tol='x'":                       `3: unknown fact "tol"`,
	aRule + "use='ansi'\nwhen.format='JSON'":                 `3: there is no format "JSON"`,
	aRule + "use='ansi'\nwhen.bytes_gt='big'":                `3: "bytes_gt" must be a whole number`,
	aRule + "use='ansi'\nwhen.input.n_gt=[]":                 `3: "input.n_gt" can only compare a count`,
	aRule + "use='ansi'\nwhen.tool_matches='('":              `3: "tool_matches": error parsing regexp`,
	aRule + "use='ansi'\nshadow='yes'":                       `3: "shadow" must be true or false`,
	aRule + "use='ansi'\nuse='toon'":                         `3: "use" is already set on line 2`,
	aRule + "use='ansi'\naction='passthrough'":               `3: a rule has use or action, not both`,
	aRule + "uses='ansi'":                                    `2: unknown key "uses"`,
	aRule + "name='idle'":                                    `1: rule "idle" does nothing`,
	aRule + "\nuse=[ansi]":                                   `3: this is not TOML`,
	"[hook.after_tool.mcp]\nuse='ansi'":                      `1: a rule needs double brackets`,
	"[[hook.after_tool.Read]]":                               `1: unknown key "hook.after_tool.Read"; use one of: read,`,
	"[override.nonesuch]":                                    `1: there is no earlier rule named "nonesuch"`,
	"[method.a]\nchain='b'\n[method.b]\nchain='a'":           `4: chain "a" leads back to itself`,
	"[method.toon]\nchain='ansi'":                            `1: "toon" is a built-in method`,
	"schema_version=2\nnew=1":                                `1: the file has schema_version 2 and this engine reads 1`,
	"a\x00=\x00":                                             `1: the file holds NUL bytes`,
	"a=" + strings.Repeat("[", 99) + strings.Repeat("]", 99): `1: this is nested more than 16 levels deep`,
}

func TestFaultsAreRefusedByNameAndLine(t *testing.T) {
	for text, want := range refusals {
		p := loaded(text)
		if faults := p.Faults(); len(faults) == 0 || !strings.HasPrefix(faults[0], "1.toml:"+want) {
			t.Errorf("%q: got %q, want %q", text, faults, want)
		}
		if len(p.rules) != len(loaded().rules) {
			t.Errorf("%q was not dropped", text)
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add(builtin)
	for text := range refusals {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p := loaded(text)
		result := Result{Site: AfterTool, Tool: "mcp__db__query", Text: records}
		p.Show()
		p.Explain(result)
		if got := planned(p, result); len(p.Faults()) > 0 && got != "dropped; "+planned(loaded(), result) {
			t.Errorf("a dropped file changed the plan to %q", got)
		}
	})
}
