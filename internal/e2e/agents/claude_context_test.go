//go:build e2e

package agents

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/wtk-project/wtk/internal/e2e/rig"
	"github.com/wtk-project/wtk/internal/wtktest"
)

// A turn is the calls that the model makes at once. A turn with none ends the reply.
type turn struct {
	calls map[string]rig.Call // by the name under which its result is kept
	// fillsContext reports so many tokens that Claude Code compacts the conversation after this turn.
	fillsContext bool
}

func call(name string, c rig.Call) turn { return turn{calls: map[string]rig.Call{name: c}} }

// A turnModel plays turns in order, whichever agent asks. rig.Model counts the
// results in a request instead, which a compaction or a subagent starts anew.
type turnModel struct {
	mutex       sync.Mutex
	turns       []turn
	results     map[string]string
	compactions int
}

func playTurns(s *rig.Session, turns ...turn) *turnModel {
	m := &turnModel{turns: turns, results: map[string]string{}}
	server := httptest.NewServer(m)
	defer server.Close()
	s.URL = server.URL
	s.Play()
	return m
}

func (m *turnModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var body struct {
		Model    string
		Tools    []any
		Messages []struct{ Content json.RawMessage }
	}
	if !strings.HasSuffix(r.URL.Path, "/messages") || json.NewDecoder(r.Body).Decode(&body) != nil {
		http.NotFound(w, r)
		return
	}
	compacting := false
	for _, message := range body.Messages {
		var blocks []struct {
			ID      string `json:"tool_use_id"`
			Content any
		}
		_ = json.Unmarshal(message.Content, &blocks)
		for _, block := range blocks {
			if name, ok := strings.CutPrefix(block.ID, "toolu_"); ok && m.results[name] == "" {
				m.results[name] = fmt.Sprint(block.Content)
			}
		}
		compacting = compacting || strings.Contains(string(message.Content), "create a detailed summary")
	}
	var next turn
	if compacting {
		m.compactions++
	} else if len(body.Tools) > 0 && len(m.turns) > 0 {
		next, m.turns = m.turns[0], m.turns[1:]
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range next.events(fmt.Sprint("msg_", len(m.turns), "_", m.compactions), body.Model) {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], toJSON(event))
	}
}

func (t turn) events(id, model string) []rig.Map {
	usage, stop := rig.Map{"input_tokens": 10, "output_tokens": 1}, "tool_use"
	if t.fillsContext {
		usage["input_tokens"] = 990_000
	}
	message := rig.Map{"id": id, "type": "message", "role": "assistant", "model": model, "content": []any{}, "usage": usage}
	events := []rig.Map{{"type": "message_start", "message": message}}
	add := func(block, delta rig.Map) {
		index := len(events) / 3
		events = append(events,
			rig.Map{"type": "content_block_start", "index": index, "content_block": block},
			rig.Map{"type": "content_block_delta", "index": index, "delta": delta},
			rig.Map{"type": "content_block_stop", "index": index})
	}
	for name, c := range t.calls {
		if c.Before != nil {
			c.Before()
		}
		add(rig.Map{"type": "tool_use", "id": "toolu_" + name, "name": c.Tool, "input": rig.Map{}},
			rig.Map{"type": "input_json_delta", "partial_json": toJSON(c.Args)})
	}
	if len(t.calls) == 0 {
		add(rig.Map{"type": "text", "text": ""}, rig.Map{"type": "text_delta", "text": "<summary>Done.</summary>"})
		stop = "end_turn"
	}
	return append(events, rig.Map{"type": "message_delta", "usage": usage, "delta": rig.Map{"stop_reason": stop}}, rig.Map{"type": "message_stop"})
}

func (m *turnModel) want(t *testing.T, name string, checks ...check) {
	t.Helper()
	for _, want := range checks {
		if fault := want(m.results[name]); fault != "" {
			t.Errorf("%s: %s:\n%.900s", name, fault, m.results[name])
			return
		}
	}
}

func sourceLines(first, last int) (text string) {
	for n := first; n <= last; n++ {
		text += fmt.Sprintf("\ttotal += price(%d) * quantity[%d]\n", n, n*n)
	}
	return strings.TrimSuffix(text, "\n")
}

// newReader starts a session with a source file f, and returns a function that makes the call to read its lines.
func newReader(t *testing.T) (*rig.Session, func(first, last int) rig.Call) {
	t.Parallel()
	s := rig.New(t, rig.Claude)
	s.Write("f", sourceLines(1, 400)+"\n")
	s.Init("-g")
	return s, func(first, last int) rig.Call { return s.Shell(fmt.Sprintf("sed -n %d,%dp f", first, last)) }
}

func TestClaudeIsNotSentLinesThatItHas(t *testing.T) {
	s, read := newReader(t)
	edited := read(10, 120)
	edited.Before = func() { s.Bash("sed -i '70s/total/edited/' f").Want(t, 0) }
	m := playTurns(s,
		call("first", read(20, 130)), call("overlap", read(40, 140)), call("again", read(40, 140)), call("edited", edited),
		turn{calls: map[string]rig.Call{"left": read(200, 300), "right": read(210, 310)}},
	)
	m.want(t, "first", has(sourceLines(20, 130)))
	m.want(t, "overlap", has(sourceLines(131, 140), "wtk recall"), lacks(sourceLines(80, 80)))
	m.want(t, "again", has(sourceLines(40, 140)))
	m.want(t, "edited", has("edited += price(70)", sourceLines(10, 19)), lacks(sourceLines(100, 100)))
	m.want(t, "left", has(sourceLines(200, 300)))
	m.want(t, "right", has(sourceLines(210, 310)))

	removeMod(s)
	m = playTurns(s, call("first", read(200, 300)), call("overlap", read(210, 310)))
	m.want(t, "overlap", has(sourceLines(210, 310)))
}

func TestClaudeSubagentHasOnlyItsOwnContext(t *testing.T) {
	s, read := newReader(t)
	task := rig.Call{Tool: "Agent", Args: rig.Map{"description": "a step", "prompt": "Read.", "subagent_type": "general-purpose", "run_in_background": false}}
	m := playTurns(s,
		call("main", read(20, 130)), call("task", task),
		call("sub", read(40, 140)), call("subAgain", read(60, 300)), turn{},
		call("mainAgain", read(200, 290)),
	)
	m.want(t, "sub", has(sourceLines(40, 140)))
	m.want(t, "subAgain", has(sourceLines(141, 300)), lacks(sourceLines(100, 100)))
	m.want(t, "mainAgain", has(sourceLines(200, 290)))
}

func TestClaudeContextEndsAtACompactionAndAtOldResults(t *testing.T) {
	s, read := newReader(t)
	full := call("full", s.Shell("echo full"))
	full.fillsContext = true
	many := turn{calls: map[string]rig.Call{}}
	for i := range 50 {
		many.calls[fmt.Sprint("other", i)] = rig.Call{Tool: "Read", Args: rig.Map{"file_path": filepath.Join(s.Project, "f"), "offset": 301 + i, "limit": 1}}
	}
	m := playTurns(s,
		call("first", read(20, 130)), call("between", s.Shell("echo between")), full, call("compacted", read(40, 140)),
		many, call("old", read(50, 150)),
	)
	if m.compactions != 1 {
		t.Errorf("there were %d compactions", m.compactions)
	}
	m.want(t, "compacted", has(sourceLines(40, 140)))
	m.want(t, "old", has(sourceLines(50, 150)))
}

func TestClaudeEditsAfterAResumeWhatItHasRead(t *testing.T) {
	s, _ := newReader(t)
	sums, err := os.ReadFile(filepath.Join(wtktest.Root(), "go.sum"))
	wtktest.Check(t, err)
	firstSum, _, _ := strings.Cut(string(sums), "\n")
	source, lock := filepath.Join(s.Project, "f"), s.Write("go.sum", string(sums))
	s.Args = []string{"--permission-mode", "acceptEdits"}
	read := func(path string) rig.Call { return rig.Call{Tool: "Read", Args: rig.Map{"file_path": path}} }
	m := playTurns(s, call("source", read(source)), call("lock", read(lock)))
	m.want(t, "source", has("price(1) ", "price(200) ", "price(400) "), lacks("wtk"))

	s.Args = append(s.Args, "--continue")
	edit := func(path, old string) rig.Call {
		return rig.Call{Tool: "Edit", Args: rig.Map{"file_path": path, "old_string": old, "new_string": "edited"}}
	}
	m = playTurns(s, call("editSource", edit(source, "price(200)")), call("editLock", edit(lock, firstSum)))
	m.want(t, "editSource", has("updated"))
	m.want(t, "editLock", has("updated"))
	s.Bash("cat go.sum").Is(t, 0, strings.Replace(string(sums), firstSum, "edited", 1))
}
