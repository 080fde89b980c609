package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// codexLine returns the line as Codex's hook gives it, with wtk's path shortened to its name, or "".
func codexLine(u *wtktest.User, line string, more map[string]any) string {
	event := map[string]any{"tool_name": "Bash", "cwd": u.Project, "tool_input": map[string]string{"command": line}}
	for key, value := range more {
		event[key] = value
	}
	input, _ := json.Marshal(event)
	hook := u.Command("wtk", "hook", "codex")
	hook.Stdin = strings.NewReader(string(input))
	var reply struct {
		HookSpecificOutput struct{ UpdatedInput struct{ Command string } }
	}
	_ = json.Unmarshal([]byte(u.Run(hook).Output), &reply)
	return strings.ReplaceAll(reply.HookSpecificOutput.UpdatedInput.Command, u.Bin+"/", "")
}

func TestCodexPrefixesAnyCommandThatKeepsItsDecision(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	for _, name := range []string{"tool", "npm", "apply_patch", "wrapped", "deploy"} {
		u.Stub(name, "")
	}
	u.Write(filepath.Join(u.Home, ".codex/shell_snapshots/s1.17.sh"), "wrapped () \n{ \n    :\n}\n")
	u.Write(filepath.Join(u.Home, ".codex/rules/a.rules"), `prefix_rule(["deploy"])
prefix_rule(["/bin/zsh", "-lc", "tool $A"])
prefix_rule(["wtk", "run", "--content", "--", "tool", "free"])`)
	const content = "wtk run --content -- "
	for line, want := range map[string]string{
		"sed -n 1,9p f; ./check.sh && tool":    content + "sed -n 1,9p f; " + content + "./check.sh && " + content + "tool",
		"nl -ba f | sed -n '1,9p' | cut -c-80": `nl -ba f | sed -n '1,9p' | wtk run --from 'nl -ba f | sed -n '\''1,9p'\''' -- cut -c-80`,
		"mkdir d; git status >out; go test":    "mkdir d; git status >out; wtk go test",
		"for f in a b; do nl $f; done":         "for f in a b; do " + content + "nl $f; done",
		"rg --follow watch":                    "wtk rg --follow watch",

		"for f in *; do nl $f; done": "", "x=$(tool)": "", "tool &": "", "tool | wc -l": "",
		"npm run dev": "", "tool serve": "", "tail -f log | sed s/a/b/": "", "pgrep -f tool | head": "", "nohup tool": "",
		"not-on-path": "", "wrapped": "", "git reset --hard": "", "WTK_DISABLED=1 tool | sort": "",
		"tool; rm -rf d": "", "sh -c 'tool;rm d -f'": "", "apply_patch <<E\nx\nE": "",
		"tool && deploy": "", "tool $A": "", "tool free": "",
	} {
		if got := codexLine(u, line, map[string]any{"session_id": "s1"}); got != want {
			t.Errorf("%s\nbecame %q\nwant   %q", line, got, want)
		}
	}
}

func TestCodexRefusesAForcedRemovalBehindWtk(t *testing.T) {
	t.Parallel()
	wtktest.NewUser(t).Bash(`wtk hook codex <<<'{"tool_name":"Bash","tool_input":{"command":"wtk bypass rm -rf d"}}'`).
		Want(t, 0, `"deny"`, "without wtk")
}

func TestCodexHookReadsTheRunningCall(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	record := func(kind, payload string) string {
		return fmt.Sprintf(`{"type":%q,"payload":{%s}}`+"\n", kind, payload)
	}
	direct := func(arguments string) string {
		return record("response_item", fmt.Sprintf(`"type":"function_call","call_id":"c1","arguments":%q`, arguments))
	}
	script := func(then string) string {
		source := "const r = await tools.exec_command({cmd}); " + then
		return record("response_item", fmt.Sprintf(`"type":"custom_tool_call","call_id":"c1","name":"exec","input":%q`, source))
	}
	const line, referring = "nl f; go test", "wtk run --refer -- nl f; wtk run --refer -- go test"
	for _, c := range []struct{ id, rollout, want string }{
		{"c1", direct("{}"), referring},
		{"c1", direct(`{"sandbox_permissions":"require_escalated"}`), ""},
		{"c1", record("turn_context", `"approval_policy":"untrusted"`) + direct("{}"), "nl f; wtk go test"},
		{"c1", "damaged\n", "wtk run --content -- nl f; wtk go test"},
		{"exec-1", script("text(r.output)"), referring},
		{"exec-1", script("text(JSON.parse(r.output).a)"), ""},
		{"exec-1", "", ""},
	} {
		event := map[string]any{"tool_use_id": c.id, "transcript_path": u.Write("rollout.jsonl", c.rollout)}
		if got := codexLine(u, line, event); got != c.want {
			t.Errorf("after %s\ngot %q, want %q", c.rollout, got, c.want)
		}
	}
}

func TestQuestionOfAnUnknownProgramArrivesBeforeItsAnswer(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	u.Stub("tool", `echo ready; printf 'Go on? '; read answer; echo "got $answer"`)
	command := u.Command("wtk", "run", "--content", "--", "tool")
	stdin, _ := command.StdinPipe()
	stdout, _ := command.StdoutPipe()
	wtktest.Check(t, command.Start())
	output := bufio.NewReader(stdout)
	question, _ := output.ReadString('?')
	fmt.Fprintln(stdin, "yes")
	if rest, _ := output.ReadString(0); question+rest != "ready\nGo on? got yes\n" || command.Wait() != nil {
		t.Errorf("got %q, then %q", question, rest)
	}
}

func TestCodexNoteGoesWhereCodexReads(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	noted := func(path string) bool {
		text, _ := os.ReadFile(path)
		return strings.Contains(string(text), "wtk recall")
	}
	agents := filepath.Join(u.Project, "AGENTS.md")
	u.Wtk("init", "--codex").Want(t, 0)
	if !noted(agents) {
		t.Error("a project with no instructions got no AGENTS.md")
	}

	rules := u.Write("RULES.md", "Indent with tabs.\n")
	u.Write(filepath.Join(u.Home, ".codex/config.toml"), `project_doc_fallback_filenames = ["../up.md", "RULES.md"]`)
	if report := u.Wtk("doctor").Output; !strings.Contains(report, "to move wtk's note") {
		t.Errorf("doctor says:\n%s", report)
	}
	if u.Wtk("init", "--codex").Want(t, 0); exists(agents) || !noted(rules) {
		t.Error("the note still hides the project's own instructions")
	}

	override := u.Write(filepath.Join(u.Home, ".codex/AGENTS.override.md"), "Answer briefly.\n")
	if u.Wtk("init", "-g", "--codex").Want(t, 0); !noted(override) {
		t.Error("the note is not in the override")
	}
	u.Bash("wtk init --uninstall >/dev/null && wtk init -g --uninstall >/dev/null; cat RULES.md ~/.codex/AGENTS*").
		Is(t, 0, "Indent with tabs.\nAnswer briefly.\n")
}
