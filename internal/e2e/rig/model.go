//go:build e2e

package rig

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// A Call is a tool call that the model makes.
type Call struct {
	Tool string
	Args Map
	// Before, if set, runs just before the model makes the call.
	Before func()
	// PromptTokens, if set, is the size that the model reports for the conversation. Only Chat Completions heeds it.
	PromptTokens int
}

// With gives the call with one more argument.
func (c Call) With(name string, value any) Call {
	c.Args = merge(Map{name: value}, c.Args)
	return c
}

// A Result is what the model received for a call.
type Result struct {
	Text  string
	Error bool // the client flagged it as one; not every API has such a flag
}

// A Request is one that the model received.
type Request struct {
	Path   string
	Header http.Header
	Body   string
}

// A Model asks for each call of its script in turn, then ends the turn. The
// number of tool results in a request selects the next step.
type Model struct {
	mutex    sync.Mutex
	calls    []Call
	results  []Result
	requests []Request
}

// Requests lists what the model has received in the last Play.
func (m *Model) Requests() []Request {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.Clone(m.requests)
}

func (m *Model) script(calls []Call) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.calls, m.results, m.requests = calls, nil, nil
}

func (m *Model) received() []Result {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.results
}

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	raw, _ := io.ReadAll(r.Body)
	m.requests = append(m.requests, Request{r.URL.Path, r.Header, string(raw)})
	var body Map
	at := slices.IndexFunc(dialects, func(d dialect) bool { return strings.HasSuffix(r.URL.Path, d.suffix) })
	if at < 0 || json.Unmarshal(raw, &body) != nil {
		http.NotFound(w, r)
		return
	}
	results := dialects[at].results(body)
	if len(results) > len(m.results) {
		m.results = append(m.results, results[len(m.results):]...) // each as first sent, before any pruning
	}
	var call *Call
	// Requests on the side, as for a title, offer no tools.
	if offersTools := len(list(body["tools"])) > 0 || body["input"] != nil; offersTools && len(results) < len(m.calls) {
		if call = &m.calls[len(results)]; call.Before != nil {
			m.mutex.Unlock() // it may look at the requests
			call.Before()
			m.mutex.Lock()
		}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range dialects[at].events(call, fmt.Sprint("step_", len(results)), body["model"]) {
		if kind, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", kind)
		}
		fmt.Fprintf(w, "data: %s\n\n", asJSON(event))
	}
	fmt.Fprint(w, dialects[at].end)
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}
