//go:build e2e

package agents

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"github.com/wtk-project/wtk/internal/e2e/rig"
)

// A move is one reply of a codexModel.
type move struct {
	name string  // under which its result is kept
	item rig.Map // a tool call
	full bool    // it reports a full context, so that Codex compacts
}

func shellMove(name, line string) move {
	return toolMove(name, "", "exec_command", rig.Map{"cmd": line, "yield_time_ms": 30_000})
}

func toolMove(name, namespace, tool string, args rig.Map) move {
	arguments, _ := json.Marshal(args)
	item := rig.Map{"type": "function_call", "name": tool, "arguments": string(arguments)}
	if namespace != "" {
		item["namespace"] = namespace
	}
	return move{name: name, item: item}
}

// scriptMove runs a line from a script, which goes on with the result in r.
func scriptMove(name, line, then string) move {
	source := fmt.Sprintf("const r = await tools.exec_command({cmd: %q, yield_time_ms: 25000});\n%s", line, then)
	return move{name: name, item: rig.Map{"type": "custom_tool_call", "name": "exec", "input": source}}
}

// A codexModel plays a list of moves in each thread, in the order in which the threads appear.
// Unlike the rig's model, it can send scripts and keeps its place across a compaction.
type codexModel struct {
	mutex   sync.Mutex
	waiting [][]move
	threads map[string][]move
	results map[string]string
}

// playThreads runs Codex once, and returns what the model read for each move.
func playThreads(s *rig.Session, threads ...[]move) map[string]string {
	model := &codexModel{waiting: threads, threads: map[string][]move{}, results: map[string]string{}}
	server := httptest.NewServer(model)
	defer server.Close()
	s.URL = server.URL
	s.Play()
	return model.results
}

func (m *codexModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var request struct {
		Input []struct {
			CallID string `json:"call_id"`
			Output any
		}
	}
	if json.NewDecoder(r.Body).Decode(&request) != nil {
		http.NotFound(w, r)
		return
	}
	for _, item := range request.Input {
		text, _ := item.Output.(string)
		parts, _ := item.Output.([]any)
		for _, part := range parts {
			text += fmt.Sprint(part.(rig.Map)["text"])
		}
		if m.results[item.CallID] == "" {
			m.results[item.CallID] = text
		}
	}

	thread := r.Header.Get("thread-id")
	if _, known := m.threads[thread]; !known && len(m.waiting) > 0 {
		m.threads[thread], m.waiting = m.waiting[0], m.waiting[1:]
	}
	item, tokens := rig.Map{"type": "message", "role": "assistant", "content": []rig.Map{{"type": "output_text", "text": "done"}}}, 10
	compacting := strings.Contains(r.Header.Get("x-codex-turn-metadata"), `"compaction"`)
	if moves := m.threads[thread]; len(moves) > 0 && !compacting {
		item, m.threads[thread] = moves[0].item, moves[1:]
		if item["call_id"] = moves[0].name; moves[0].full {
			tokens = 250_000
		}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	usage := rig.Map{"input_tokens": tokens, "output_tokens": 1, "total_tokens": tokens + 1}
	for _, event := range []rig.Map{
		{"type": "response.created", "response": rig.Map{"id": "reply"}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": rig.Map{"id": "reply", "usage": usage}},
	} {
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], data)
	}
}
