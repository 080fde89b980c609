package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
	"github.com/wtk-project/wtk/registry"
)

// placeStandIn gives the user testdata/standin, which takes the bundled engine's place.
func placeStandIn(u *wtktest.User) {
	target := filepath.Join(u.Temp, "standin")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", target, "./testdata/standin")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		u.T.Fatalf("%v\n%s", err, output)
	}
	module, err := os.ReadFile(target)
	wtktest.Check(u.T, err)
	folder := filepath.Join(dataDir(u), "plugins", "standin", "1.0.0")
	u.Write(filepath.Join(folder, registry.ModuleFile), string(module))
	u.Write(filepath.Join(folder, registry.ManifestFile), fmt.Sprintf(
		"schema = 1\nname = 'standin'\nversion = '1.0.0'\nabi = 1\nhost = '>= 1.0'\nlicense = 'MIT'\nsha256 = %q\ncapabilities = ['pipelines']\n",
		registry.Digest(module)))
}

func writePipeline(u *wtktest.User, text string) string {
	return u.Write(filepath.Join(u.Home, ".config", "wtk", "pipeline.toml"), text)
}

// hookReply gives the hook's answer to an event, which must come with status 0.
func hookReply(u *wtktest.User, agent string, event map[string]any, flags ...string) string {
	u.T.Helper()
	event["cwd"] = u.Project
	payload, err := json.Marshal(event)
	wtktest.Check(u.T, err)
	command := u.Command("wtk", append([]string{"hook", agent}, flags...)...)
	command.Stdin = strings.NewReader(string(payload))
	return u.Run(command).Want(u.T, 0).Output
}

// claudeResult gives what Claude Code is to put in place of a tool's response; nil for nothing.
func claudeResult(u *wtktest.User, tool string, input map[string]any, response any) any {
	u.T.Helper()
	var reply struct {
		HookSpecificOutput struct{ UpdatedToolOutput any }
	}
	event := map[string]any{"hook_event_name": "PostToolUse", "tool_name": tool, "tool_input": input, "tool_response": response}
	if answer := hookReply(u, "claude", event); answer != "" {
		wtktest.Check(u.T, json.Unmarshal([]byte(answer), &reply))
	}
	return reply.HookSpecificOutput.UpdatedToolOutput
}

func TestAnyPluginCanBeTheEngine(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t).Resident()
	placeStandIn(u)
	text := recording(t, "go", "go-test-verbose-pass")
	first, _, _ := strings.Cut(text, "\n")
	shown := func(plan string, input map[string]any) wtktest.Result {
		writePipeline(u, plan)
		replacement, _ := claudeResult(u, "mcp__ci__log", input, text).(string)
		return wtktest.Result{Output: replacement}
	}

	cut := shown("later-verb\nrule mine\napply first-line\n", nil).Want(t, 0, first+"\n[wtk: ", "lines hidden by standin; wtk recall")
	u.Wtk("recall", cut.RecallID(), "--full").Is(t, 0, text)
	shown("rule mine\nfilter go-test\n", nil).Want(t, 0, "passing tests")

	for _, plan := range []string{
		"", "rule mine\n", "shadow trial\napply first-line\n", "rule mine\napply double\n", "rule mine\napply blank\n", "apply first-line\n",
		"rule mine\napply first-line\napply trap\n", "rule mine\nfilter nonesuch\n", "rule a\napply first-line\nrule b\n",
	} {
		shown(plan, nil).Is(t, 0, "")
	}
	u.Wtk("gain", "--failures").Want(t, 0, "trapped")

	// The hint is kept from the first answer, and spares the engine the second result.
	// The cache outlives this test, so the plan is one that it has not seen.
	hinted := "later-verb " + u.Temp + "\nonly needle\nrule mine\napply first-line\n"
	shown(hinted, nil).Want(t, 0, "wtk recall")
	shown(hinted, nil).Is(t, 0, "")
	shown(hinted, map[string]any{"job": "a NEEDLE"}).Want(t, 0, "wtk recall")

	u.Wtk("pipeline", "show").Is(t, 0, "stand-in for "+writePipeline(u, hinted)+"\n")
	u.Wtk("pipeline", "validate").Is(t, 1, "never good enough\n")
	u.Wtk("pipeline", "explain", "--tool", "T", "--proxy", "--url", "u").Is(t, 0, `proxy claude T {"url":"u"}`+"\n")
	u.Wtk("methods", "list").Want(t, 0, "first-line ", " go-test ")

	u.Setenv("WTK_RECALL", "0") // a cut that cannot be undone is not made
	shown("rule mine\napply first-line\n", nil).Is(t, 0, "")
}
