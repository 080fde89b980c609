package agent

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/wtk-project/wtk/host/internal/config"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// A claudeNote is the path of a small file by which the mod tells wtk's hooks about one call, which the
// client has no way to do. It exists from before the call until the mod has relayed the result.
type claudeNote string

// A claudeCallFacts is the content of a note.
type claudeCallFacts struct {
	Input      string       // a digest of the line that the verdict is on
	Verdict    hook.Verdict // the client's own
	ForProgram bool         // the result goes to a script or a mod, and not to the model
}

// claudeNotesDir is outside what a sandboxed command can write, since a note can carry an approval.
func claudeNotesDir() string { return config.JoinDir(config.DataDir(), config.CallsFolder) }

// claudeNoteOf returns the note of an event's call, or "" if the event names none.
func claudeNoteOf(event object) claudeNote {
	id := event.text("tool_use_id")
	if id == "" {
		return ""
	}
	return claudeNote(config.JoinDir(claudeNotesDir(), config.PathKey(event.text("session_id"), id)+".json"))
}

func digestOfLine(event object) string {
	sum := sha256.Sum256([]byte(event.child("tool_input").text("command")))
	return hex.EncodeToString(sum[:])
}

// writeClaudeNote handles the mod's event before a call. If it fails, the hooks serve the call alone.
func writeClaudeNote(event object) {
	check := event.child("check")
	verdicts := map[string]hook.Verdict{"allow": hook.Allowed, "ask": hook.Prompts, "deny": hook.Denied}
	facts := claudeCallFacts{digestOfLine(event), verdicts[check.text("decision")], event.flag("for_program")}
	if facts.Verdict == hook.Prompts && check.text("rule")+check.text("plugin") != "" {
		facts.Verdict = hook.Asked
	}
	if note := claudeNoteOf(event); note != "" && config.MakeDir(claudeNotesDir()) == nil {
		removeStaleClaudeNotes()
		data, _ := json.Marshal(facts)
		_ = os.WriteFile(string(note), data, 0o600)
	}
}

// removeStaleClaudeNotes removes the notes of calls whose result never came.
func removeStaleClaudeNotes() {
	const usual, maxAge = 32, 24 * time.Hour
	entries, _ := os.ReadDir(claudeNotesDir())
	if len(entries) <= usual {
		return
	}
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > maxAge && strings.HasSuffix(entry.Name(), ".json") {
			_ = os.Remove(filepath.Join(claudeNotesDir(), entry.Name()))
		}
	}
}

// readClaudeNote returns what the mod has said of an event's call, and whether it has said anything.
func readClaudeNote(event object) (facts claudeCallFacts, found bool) {
	data, err := os.ReadFile(string(claudeNoteOf(event)))
	if err != nil {
		return facts, false
	}
	if json.Unmarshal(data, &facts) != nil || facts.Input != digestOfLine(event) {
		facts.Verdict = hook.Unaffected
	}
	return facts, true
}

// remove deletes the note, and reports whether there was one.
func (n claudeNote) remove() bool { return os.Remove(string(n)) == nil }

// The routes that a call can take.
const (
	viaMod   = "mod"
	viaHooks = "hooks"
)

func claudeRoutePath() string { return config.JoinDir(claudeNotesDir(), "route") }

// lastClaudeRoute returns the route of the latest call, or "" if there has been none.
func lastClaudeRoute() string {
	route, _ := os.ReadFile(claudeRoutePath())
	return string(route)
}

// recordClaudeRoute keeps a call's route for doctor, since Claude Code skips a failed mod without a word.
func recordClaudeRoute(modIsRunning bool) {
	route := viaHooks
	if modIsRunning {
		route = viaMod
	}
	if lastClaudeRoute() == route {
		_ = os.Chtimes(claudeRoutePath(), time.Time{}, time.Now())
	} else if config.MakeDir(claudeNotesDir()) == nil {
		_ = os.WriteFile(claudeRoutePath(), []byte(route), 0o600)
	}
}
