package agent

import (
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// limitOf returns the limits of a client that passes on as many bytes of a failure as of a success.
func limitOf(bytes int) condense.Limits { return condense.Limits{Success: bytes, Failure: bytes} }

// condenseOutput returns the text to show in place of a finished command's output. changed is false if the
// output is to stay, as it does when the text would be longer than what the client passes on.
func condenseOutput(h hook.Host, call hook.Call, output []byte, exit *int) (shown string, changed bool) {
	text := h.After(call, output, exit)
	if text == nil || call.Agent.Received(len(text), exit != nil && *exit != 0) < len(text) {
		return "", false
	}
	return string(text), true
}
