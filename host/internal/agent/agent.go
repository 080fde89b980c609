// Package agent speaks each coding agent's hook dialect. An agent is one file
// and one line in All.
package agent

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/agent/transcript"
	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// MaxEventSize is the largest hook event, in bytes, that is answered.
const MaxEventSize = 64 << 20

// An Agent is a coding agent that wtk can serve.
type Agent struct {
	Name  string // as in `wtk hook NAME`
	Title string
	// Rules reads the user's permission rules for a working directory; nil if wtk knows of none.
	Rules func(dir string) hook.Rules
	// Advice is what the user has to know or do after `wtk init`, or "".
	Advice string
	// AsksTrust says that a new hook waits for the user's approval, so an obstacle after init is no failure.
	AsksTrust bool

	programs []string        // its names on PATH
	variable string          // is set in the environment of its commands
	limits   condense.Limits // zero if they are not known
	home     string          // the folder of the user's settings
	// userAgent is a lower-case part of the User-Agent of its API requests, and ownHeader a header
	// that no other agent sends. Either may be "".
	userAgent, ownHeader string
	// configuredLimits returns the limits that the user's settings give in dir. It may be nil.
	configuredLimits func(dir string) condense.Limits
	// targets lists what init writes. It is empty if the agent lacks that scope.
	targets func(Setup) []settings.Target
	// obstacles names what keeps the agent from running a registered hook, each with its fix. It may be nil.
	obstacles func(Setup) []string
	// checks returns doctor's findings on the agent's own settings in dir, once wtk is registered with it.
	// A finding without a subject gets the agent's title. It may be nil.
	checks func(dir string) []Finding
	// sample makes the event before a shell line runs. It is nil unless the hook answers that with a prefix.
	sample func(line, dir string) any
	// answer returns the reply to an event, or nil for none. It is nil if the agent has no hook.
	answer func(h hook.Host, event object) any
	// emptyReply is what the hook prints when it changes nothing.
	emptyReply string
	// noticeField is the field of a reply that the user sees and the model does not, or "".
	noticeField string
	// conversationVariable holds the id of the conversation in the environment of its commands. It may be "".
	conversationVariable string
	// callID returns, in one of its commands, a text that only the commands of the same shell line share. It may be nil.
	callID func() string
	// transcripts describes its conversation logs; nil if wtk cannot read them.
	transcripts func() transcript.Format
}

// Default returns the agent that is meant where none is named.
func Default() Agent { return claude() }

// Names returns the name of each agent.
func Names() (names []string) {
	for _, agent := range All() {
		names = append(names, agent.Name)
	}
	return names
}

// All lists the agents.
func All() []Agent {
	return []Agent{
		claude(), codex(), gemini(), copilot(),
		kilo(), opencode(), // Kilo Code sets OpenCode's variable too
		pi(), clineCLI(), openclaw(), hermes(), amp(), vibe(),
		droid(), crush(), cursor(), trae(), antigravity(),
		qwen(), windsurf(), cline(), roo(), kiro(),
	}
}

// Named finds an agent.
func Named(name string) (Agent, error) {
	if strings.EqualFold(name, "kilocode") { // RTK's name for it
		name = "kilo"
	}
	all := All()
	if at := slices.IndexFunc(all, func(a Agent) bool { return strings.EqualFold(a.Name, name) }); at >= 0 {
		return all[at], nil
	}
	return Agent{}, fmt.Errorf("unknown agent %q; choose one of: %s", name, strings.Join(Names(), ", "))
}

// Answer returns what the hook prints for an event. It is empty if there is
// nothing to change, and also if the event makes no sense.
func (a Agent) Answer(h hook.Host, payload []byte) ([]byte, error) {
	if a.answer == nil {
		return nil, fmt.Errorf("%s has no hook that can change a command", a.Title)
	}
	event, err := parseObject(bytes.TrimPrefix(payload, []byte("\ufeff")))
	if err != nil {
		return []byte(a.emptyReply), fmt.Errorf("the event is not a JSON object: %w", err)
	}
	if event.text("event") == probeEvent {
		return encode(probeAnswer(h, a.Name, event))
	}
	reply := a.answerWithNotice(h, event)
	if reply == nil {
		return []byte(a.emptyReply), nil
	}
	return encode(reply)
}

func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return out.Bytes(), err
}
