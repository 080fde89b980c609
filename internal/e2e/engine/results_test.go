//go:build e2e

// Package engine checks what the real clients hand their model once the engine has seen a tool's result.
package engine

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tiktoken-go/tokenizer"

	"github.com/wtk-project/wtk/internal/e2e/rig"
	"github.com/wtk-project/wtk/internal/wtktest"
)

// A dialect is how one client names its tools and their arguments.
type dialect struct {
	client                      rig.Client
	mcp, read, edit, grep, glob string
	path, old, replacement      string
	grepArgs, firstLines        rig.Map
	// connect registers the MCP server and allows the calls.
	connect func(s *rig.Session, server []string)
}

func writeJSON(s *rig.Session, path string, value any) {
	data, err := json.Marshal(value)
	wtktest.Check(s.T, err)
	s.Write(filepath.Join(s.Home, path), string(data))
}

var dialects = []dialect{{
	rig.Claude, "mcp__tracker__issues", "Read", "Edit", "Grep", "Glob", "file_path", "old_string", "new_string",
	rig.Map{"pattern": "^func", "output_mode": "content"}, rig.Map{"offset": 1, "limit": 30},
	func(s *rig.Session, server []string) {
		writeJSON(s, ".claude.json", rig.Map{"mcpServers": rig.Map{"tracker": rig.Map{"command": server[0], "args": server[1:]}}})
		s.Args = []string{"--tools", "Bash,Read,Edit,Grep,Glob", "--allowedTools", "mcp__tracker,Edit"}
	},
}, {
	rig.Copilot, "tracker-issues", "view", "edit", "grep", "glob", "path", "old_str", "new_str",
	rig.Map{"pattern": "^func", "output_mode": "content", "-n": true}, rig.Map{"view_range": []int{1, 30}},
	func(s *rig.Session, server []string) {
		entry := rig.Map{"type": "local", "command": server[0], "args": server[1:], "tools": []string{"*"}}
		writeJSON(s, ".copilot/mcp-config.json", rig.Map{"mcpServers": rig.Map{"tracker": entry}})
		s.Args = []string{"--allow-all-tools"}
	},
}, {
	rig.OpenCode, "tracker_issues", "read", "edit", "grep", "glob", "filePath", "oldString", "newString",
	rig.Map{"pattern": "^func"}, rig.Map{"offset": 1, "limit": 30},
	func(s *rig.Session, server []string) {
		s.Configure(rig.Map{"mcp": rig.Map{"tracker": rig.Map{"type": "local", "command": server}}})
	},
}}

func TestResultsReachTheModel(t *testing.T) {
	wtktest.NeedEngine(t)
	for _, d := range dialects {
		t.Run(d.client.Name, d.check)
	}
}

func (d dialect) check(t *testing.T) {
	s := rig.New(t, d.client)
	document, rows := wtktest.Records(t, 120)
	program, err := os.Executable()
	wtktest.Check(t, err)
	d.connect(s, []string{program, serveFlag, s.Write(filepath.Join(s.Temp, "issues.json"), document)})
	s.Init("-g")

	var source string
	for i := range 30 {
		source = s.Write(fmt.Sprintf("internal/harbour/tide%d.go", i), fmt.Sprintf("package harbour\n\nfunc Tide%d() int { return 1 }\n", i)+strings.Repeat("// slack water\n", 50))
	}
	sums, err := os.ReadFile(filepath.Join(wtktest.Root(), "go.sum"))
	wtktest.Check(t, err)
	lock := s.Write("go.sum", string(sums))
	firstSum, _, _ := strings.Cut(string(sums), "\n")
	module, _, _ := strings.Cut(firstSum, " h1:")
	edit := func(path, old, replacement string) rig.Call {
		return rig.Call{Tool: d.edit, Args: rig.Map{d.path: path, d.old: old, d.replacement: replacement}}
	}
	results := s.Play(
		rig.Call{Tool: d.mcp, Args: rig.Map{}},
		rig.Call{Tool: d.glob, Args: rig.Map{"pattern": "**/*.go"}},
		rig.Call{Tool: d.grep, Args: d.grepArgs},
		rig.Call{Tool: d.read, Args: rig.Map{d.path: source}},
		edit(source, "return 1", "return 2"),
		rig.Call{Tool: d.read, Args: rig.Map{d.path: lock}},
		rig.Call{Tool: d.read, Args: d.firstLines}.With(d.path, lock),
		edit(lock, firstSum, "edited"),
		rig.Call{Tool: d.mcp, Args: rig.Map{"indented": true}}, // over the output limits of Copilot and OpenCode
	)
	seen := func(call int) wtktest.Result { return wtktest.Result{Output: results[call].Text} }

	seen(0).Want(t, 0, strings.Join(rows, "\n"), "total: 120")
	seen(8).Is(t, 0, results[0].Text)
	codec, err := tokenizer.Get(tokenizer.O200kBase)
	wtktest.Check(t, err)
	before, _ := codec.Count(document)
	after, _ := codec.Count(results[0].Text)
	if t.Logf("120 records of minified JSON: %d tokens became %d", before, after); after > before*60/100 {
		t.Error("the saving is under 40%")
	}
	for i := range 30 {
		seen(1).Want(t, 0, fmt.Sprintf("tide%d.go", i))
		seen(2).Want(t, 0, fmt.Sprintf("tide%d.go", i), fmt.Sprintf("func Tide%d() int { return 1 }", i))
	}
	if strings.Count(results[1].Text, "harbour/") != 1 {
		t.Errorf("the paths are not grouped:\n%s", results[1].Text)
	}
	seen(3).Want(t, 0, "func Tide29() int { return 1 }\n")
	cut := seen(5).Want(t, 0, "NOT the file's text", module+"\n", "wtk recall")
	seen(6).Want(t, 0, firstSum)
	if strings.Contains(cut.Output, " h1:") || strings.Contains(results[3].Text+results[6].Text, "Condensed") {
		t.Errorf("only the whole lockfile is to be condensed:\n%s\n%s\n%s", results[3].Text, cut.Output, results[6].Text)
	}
	s.Bash("cat "+source+" go.sum").Want(t, 0, "return 2", "edited\n")
}

func TestOpenCodeScriptsGetRawResults(t *testing.T) {
	wtktest.NeedEngine(t)
	s := rig.New(t, rig.OpenCode)
	document, _ := wtktest.Records(t, 120)
	program, err := os.Executable()
	wtktest.Check(t, err)
	server := []string{program, serveFlag, s.Write(filepath.Join(s.Temp, "issues.json"), document)}
	s.Configure(rig.Map{"mcp": rig.Map{"tracker": rig.Map{"type": "local", "command": server}}})
	s.Env = append(s.Env, "OPENCODE_EXPERIMENTAL_CODE_MODE=1")
	s.Init("-g")
	const script = `const got = await tools.tracker.issues({})
		return "bytes: " + (typeof got === "string" ? got : JSON.stringify(got)).trim().length`
	result := s.Play(rig.Call{Tool: "execute", Args: rig.Map{"code": script}})[0]
	wtktest.Result{Output: result.Text}.Want(t, 0, fmt.Sprint("bytes: ", len([]rune(strings.TrimSpace(document)))))
}
