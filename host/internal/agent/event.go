package agent

import (
	"os"

	"github.com/wtk-project/wtk/host/internal/condense"
	"github.com/wtk-project/wtk/host/internal/stats/spool"
)

// NewEvent starts the history's row for a command that an agent runs, with what the agent puts in its environment.
func NewEvent(kind spool.Kind, reader condense.Agent) spool.Event {
	known, _ := Named(reader.Name)
	event := spool.Event{Kind: kind, Agent: reader.Name, Conversation: os.Getenv(known.conversationVariable)}
	if call := os.Getenv(known.callVariable); call != "" {
		event.Call, event.LimitBytes = event.Conversation+"/"+call, reader.Success
	}
	return event
}
