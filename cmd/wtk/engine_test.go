package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

type fields = map[string]any

func engineUser(t *testing.T) *wtktest.User {
	t.Parallel()
	wtktest.NeedEngine(t)
	return wtktest.NewUser(t).Resident()
}

func textBlock(text string) any { return fields{"type": "text", "text": text} }

// textAt follows keys and indexes into a reply, and gives the text there.
func textAt(value any, path ...any) wtktest.Result {
	for _, step := range path {
		if object, ok := value.(fields); ok {
			value = object[fmt.Sprint(step)]
		} else if list, ok := value.([]any); ok {
			value = list[step.(int)]
		}
	}
	text, _ := value.(string)
	return wtktest.Result{Output: text}
}

func TestMCPResultsBecomeTables(t *testing.T) {
	u := engineUser(t)
	document, rows := wtktest.Records(t, 120)
	table := "issues (120 rows):\nid,title,state,priority,assignee,author.login,author.staff,comment_count,is_locked\n" + strings.Join(rows, "\n") + "\ntotal: 120"
	textAt(claudeResult(u, "mcp__db__query", nil, document)).Is(t, 0, table)

	image := fields{"type": "image", "data": "AAAA"}
	got := claudeResult(u, "mcp__db__query", nil, []any{textBlock("Found:"), image, textBlock(document)})
	if want := []any{textBlock("Found:"), image, textBlock(table)}; !reflect.DeepEqual(got, want) {
		t.Errorf("mixed blocks became %.300v", got)
	}

	var whole struct{ Issues []json.RawMessage }
	wtktest.Check(t, json.Unmarshal([]byte(document), &whole))
	var blocks []any
	for _, record := range whole.Issues {
		blocks = append(blocks, textBlock(string(record)))
	}
	textAt(claudeResult(u, "mcp__db__query", nil, blocks), 0, "text").Want(t, 0, "(120 rows):\n", strings.Join(rows, "\n"))
	u.Wtk("gain").Want(t, 0, "mcp__db__query")

	u.Setenv("WTK_DISABLED", "1")
	textAt(claudeResult(u, "mcp__db__query", nil, document)).Is(t, 0, "")
}

func TestEachAgentNamesItsMCPServer(t *testing.T) {
	u := engineUser(t)
	document, _ := wtktest.Records(t, 20)
	for agent, event := range map[string]fields{
		"claude":   {"hook_event_name": "PostToolUse", "tool_name": "mcp__my_db__query", "tool_response": document},
		"copilot":  {"toolName": "my_db-query", "toolResult": fields{"resultType": "success", "textResultForLlm": document}},
		"opencode": {"event": "after", "tool": "db_run_query", "output": fields{"content": []any{textBlock(document)}}},
	} {
		writePipeline(u, "")
		wtktest.Result{Output: hookReply(u, agent, event)}.Want(t, 0, "issues (20 rows)")
		writePipeline(u, "[[hook.after_tool.mcp]]\nwhen.server_in = ['my_db', 'db']\naction = 'passthrough'\n")
		wtktest.Result{Output: hookReply(u, agent, event)}.Is(t, 0, "")
	}
}

func TestOnlyWholeLockfileReadsChange(t *testing.T) {
	u := engineUser(t)
	lock := recording(t, "engine", "lockfile-yarn")
	read := func(input fields) wtktest.Result {
		response := fields{"type": "text", "file": fields{"filePath": input["file_path"], "content": lock, "startLine": 1}}
		return textAt(claudeResult(u, "Read", input, response), "file", "content")
	}
	requests := func() string { return regexp.MustCompile(`\d+ requests`).FindString(u.Wtk("worker", "status").Output) }

	cut := read(fields{"file_path": "/app/yarn.lock"}).Want(t, 0, "NOT the file's text", `"leaky-queue@npm:1"`, "4 lines hidden (checksums")
	u.Wtk("recall", cut.RecallID(), "--full").Is(t, 0, lock)
	read(fields{"file_path": "/app/yarn.lock", "offset": 1, "limit": 99}).Is(t, 0, "")
	before := requests()
	read(fields{"file_path": "/app/main.go"}).Is(t, 0, "")
	if after := requests(); before == "" || after != before {
		t.Errorf("a source read went to the sandbox:\n%s%s", before, after)
	}
}

func TestSearchesAreGroupedByPath(t *testing.T) {
	u := engineUser(t)
	names := strings.Split(recording(t, "engine", "glob-claude"), "\n")
	names = append(names, strings.Split(strings.ReplaceAll(strings.Join(names, "\n"), "sdk/", "old/"), "\n")...)
	got := claudeResult(u, "Glob", nil, fields{"filenames": names, "numFiles": len(names), "truncated": true})
	textAt(got, "filenames", 1).Is(t, 0, "sdk/diag/: diag.go diag_test.go excerpt.go group.go")
	if response, _ := got.(fields); response["truncated"] != true || response["numFiles"] != float64(len(names)) {
		t.Errorf("the response lost its counts: %v", got)
	}

	matches := recording(t, "engine", "grep-claude")
	shown := textAt(claudeResult(u, "Grep", fields{"output_mode": "content"}, fields{"mode": "content", "content": matches}), "content")
	for line := range strings.SplitSeq(matches, "\n") {
		path, match, _ := strings.Cut(line, ":")
		shown.Want(t, 0, filepath.Base(path), match)
	}
}

func TestPagesAreMarkedAndRecallable(t *testing.T) {
	u := engineUser(t)
	page := recording(t, "engine", "web-rustdoc")
	cut := textAt(claudeResult(u, "mcp__web__fetch", fields{"url": "https://example.com/"}, page)).
		Want(t, 0, "[format notes](https://example.com/tides/format?v=2&lang=en)", "\n    assert!(almanac::period(&station) < 13.0);\n", "(markup and scripts)")
	u.Wtk("recall", cut.RecallID(), "--full").Is(t, 0, page)
}

func TestShadowsAndBrokenFilesChangeNothing(t *testing.T) {
	u := engineUser(t)
	document, _ := wtktest.Records(t, 20)
	writePipeline(u, "[override.json]\nshadow = true\n")
	textAt(claudeResult(u, "mcp__db__query", nil, document)).Is(t, 0, "")
	u.Wtk("gain").Want(t, 0, "hadow", "json")

	writePipeline(u, "[override.json]\nenabled = false\n[task.digest]\n")
	textAt(claudeResult(u, "mcp__db__query", nil, document)).Want(t, 0, "(20 rows)")
	u.Wtk("gain", "--failures").Want(t, 0, "wtk pipeline validate")
}

func TestShellRulesComeBeforeAGuessFromTheContent(t *testing.T) {
	u := engineUser(t)
	shown := func() wtktest.Result {
		response := fields{"stdout": recording(t, "go", "go-test-verbose-pass")}
		return textAt(claudeResult(u, "Bash", fields{"command": "./ci-report"}, response), "stdout")
	}
	shown().Want(t, 0, "passing tests")
	writePipeline(u, "[[hook.after_tool.shell]]\nwhen.command_starts_with = './ci-'\nuse = ['go-test']\nname = 'reports'\n")
	shown().Want(t, 0, "passing tests")
	u.Wtk("gain", "--history", "--format", "json").Want(t, 0, "reports")
}
