package pipeline

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	records  = "[" + strings.Repeat(`{"id": 1, "name": "Ada"}, `, 40) + "{}]"
	page     = "<html><p>" + strings.Repeat("word ", 200)
	coloured = strings.Repeat("\x1b[31mFAIL\x1b[0m\n", 60)
	paths    = strings.Repeat("src/deep/file.go\n", 40)
)

func loaded(texts ...string) *Pipeline {
	var files []File
	for i, text := range texts {
		files = append(files, File{strconv.Itoa(i+1) + ".toml", text})
	}
	return Load(files, []string{"go-test", "rg", "terminal"})
}

func planned(p *Pipeline, r Result) string {
	if r.Site == "" {
		r.Site = AfterTool
	}
	return strings.Join(slices.DeleteFunc(p.Plan(r), func(line string) bool { return strings.HasPrefix(line, "only") }), "; ")
}

func TestBuiltInRules(t *testing.T) {
	const json = "rule json; apply base64-elide toon"
	for _, c := range []struct {
		Result
		want string
	}{
		{Result{Tool: "mcp__db__query", Text: records}, json},
		{Result{Tool: "db-query", MCP: true, Text: records}, json},
		{Result{Site: Proxy, Tool: "db_query", Text: records}, json},
		{Result{Tool: "mcp__crm__read_profile", Text: records}, json},
		{Result{Tool: "mcp__db__query", Text: `[{"id": 1}]`}, ""},
		{Result{Tool: "mcp__fs__read_text_file", Text: records}, ""},
		{Result{Tool: "mcp__fs__cat", Input: `{"path":"data.json"}`, Text: records}, ""},
		{Result{Tool: "Task", Text: records}, ""},
		{Result{Tool: "Read", Input: `{"file_path":"data.json"}`, Text: records}, ""},
		{Result{Tool: "Read", Input: `{"file_path":"C:\\app\\go.sum"}`, Text: paths}, "rule lockfile; apply lockfile read-notice"},
		{Result{Tool: "Read", Input: `{"file_path":"go.sum","offset":1}`, Text: paths}, ""},
		{Result{Tool: "view", Input: `{"path":"go.sum","view_range":[1,9]}`, Text: paths}, ""},
		{Result{Site: Proxy, Tool: "Read", Input: `{"file_path":"go.sum"}`, Text: paths + "41\t[wtk: 2 lines hidden; wtk recall 3f9a1c]\n42\t"}, ""},
		{Result{Tool: "Glob", Text: paths}, "rule paths; apply path-group"},
		{Result{Tool: "Grep", Input: `{"output_mode":"content"}`, Text: paths}, "rule matches; filter rg; apply path-group"},
		{Result{Tool: "web_fetch", Text: page}, "rule web; apply web-md"},
		{Result{Tool: "webfetch", Input: `{"format":"html"}`, Text: page}, ""},
		{Result{Tool: "web_fetch", Input: `{"raw":true}`, Text: page}, ""},
		{Result{Tool: "mcp__browser__get_html", Text: page}, ""},
		{Result{Tool: "Bash", Text: coloured}, ""},
		{Result{Site: Proxy, Tool: "Bash", Text: coloured}, "rule normalize; apply ansi"},
		{Result{Site: Proxy, Tool: "Bash", Input: `{"command":"wtk recall 3f9a1c"}`, Text: coloured}, ""},
		{Result{Site: Proxy, Tool: "Bash", Input: `{"command":"gh pr list --json id"}`, Text: records}, ""},
	} {
		if got := planned(loaded(), c.Result); got != c.want {
			t.Errorf("%s %s %s: got %q, want %q", c.Site, c.Tool, c.Input, got, c.want)
		}
	}
	if d := (&Pipeline{chains: map[string][]step{}}).add(File{builtinName, builtin}); len(d.faults) > 0 {
		t.Errorf("the built-in pipeline has faults: %v", d.faults)
	}
}

func TestFilesMerge(t *testing.T) {
	const mcp, json = "[[hook.after_tool.mcp]]\n", "rule json; apply base64-elide toon"
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"a later file wins":  {[]string{mcp + "name='a'\nuse='ansi'", mcp + "name='b'\nuse='toon'"}, "rule b; apply toon"},
		"the first match":    {[]string{mcp + "name='a'\nuse='ansi'\n" + mcp + "name='b'\nuse='toon'"}, "rule a; apply ansi"},
		"any comes last":     {[]string{"[[hook.after_tool.any]]\nuse='ansi'\n" + mcp + "name='b'\nuse='toon'"}, "rule b; apply toon"},
		"passthrough":        {[]string{mcp + "name='keep'\naction='passthrough'"}, "rule keep"},
		"continue":           {[]string{mcp + "name='a'\nuse='go-test'\ncontinue=true"}, "rule a; filter go-test; apply base64-elide toon"},
		"chains":             {[]string{mcp + "name='a'\nuse='x'\n[method.x]\nchain=['y','toon']\n[method.y]\nchain=['progress','dedup']"}, "rule a; filter terminal; apply toon"},
		"shadow rule":        {[]string{mcp + "name='a'\nuse='ansi'\nshadow=true"}, "shadow a; apply ansi; " + json},
		"shadow file":        {[]string{"pipeline.shadow=true\n[override.json]\nuse='ansi'"}, "shadow json; apply ansi; " + json},
		"shadow override":    {[]string{"[override.json]\nshadow=true"}, "shadow json; apply base64-elide toon"},
		"turned off":         {[]string{"[override.json]\nenabled=false"}, ""},
		"a file turned off":  {[]string{"pipeline.enabled=false\n[override.json]\nenabled=false"}, json},
		"min_size":           {[]string{"guards.min_size=9_999"}, ""},
		"another site":       {[]string{"[[proxy.request.tool_result]]\nuse='ansi'"}, json},
		"BOM and CRLF":       {[]string{"\ufeffschema_version=1 # mine\r\n[override.json]\r\nuse='ansi'\r\n"}, "rule json; apply ansi"},
		"a broken file only": {[]string{"[override.json]\nuse='ansi'", "[override.json]\nenabled=false\ncolour=1"}, "dropped; rule json; apply ansi"},
	} {
		if got := planned(loaded(c.files...), Result{Tool: "mcp__db__query", Text: records}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestConditions(t *testing.T) {
	result := Result{Agent: "claude", Tool: "mcp__db__query", Input: `{"command":["go","test"],"path":"a/B.JSON","n":5,"o":{"k":true}}`, Text: records}
	size := strconv.Itoa(len(records))
	for when, want := range map[string]bool{
		`server="db", agent="claude"`: true, `server="db", agent="codex"`: false, `tool_in=["a","mcp__db__query"]`: true, `tool_not_in=["a"]`: true,
		`command_starts_with="go t"`: true, `command_matches='^git\b'`: false, `file_path_matches='^a/'`: true, `extension=".json"`: true,
		`basename="B.JSON"`: true, `format="json"`: true, `url_matches=".*"`: false, `url_not_in="x"`: true, `failed=false`: true, `lines=1`: true,
		`bytes_gt=` + size: false, `bytes_gte=` + size: true, `bytes_lt=` + size: false, `bytes_lte=` + size: true, `tokens_gt=9, tokens_lt=999`: true,
		`input.n_gt=4`: true, `"input.n"=5`: true, `input.o.k=true`: true, `input.path_lt=4`: false, `input_missing=["x"]`: true, `input_missing="n"`: false,
	} {
		got := planned(loaded("[[hook.after_tool.mcp]]\nname='mine'\nuse='ansi'\nwhen={"+when+"}"), result)
		if strings.HasPrefix(got, "rule mine") != want || strings.HasPrefix(got, "dropped") {
			t.Errorf("%s: got %q", when, got)
		}
	}
}

func TestHintsCoverEveryRule(t *testing.T) {
	const read = "[[hook.after_tool.read]]\nuse='toon'\n"
	for _, c := range []struct{ file, tool, want string }{
		{"", "Read", "only package-lock.json"},
		{"", "Bash", "only\n"},
		{"", "Grep", "\n"},
		{read + "when.extension='json'", "Read", "only json package-lock.json"},
		{read + "when.basename='é.json'", "Read", "\n"},
		{read + "when.extension_not_in='go'", "Read", "\n"},
		{read + "shadow=true", "Read", "\n"},
	} {
		if got := strings.Join(loaded(c.file).Plan(Result{Site: AfterTool, Tool: c.tool}), "\n") + "\n"; !strings.HasPrefix(got, c.want) {
			t.Errorf("%s with %q: got %q, want %q", c.tool, c.file, got, c.want)
		}
	}
}
