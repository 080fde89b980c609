package agent

import (
	"os"

	"github.com/wtk-project/wtk/host/internal/stats/spool"
)

// NewEvent starts the history's row for a command, with what its environment tells of the agent that runs it.
func NewEvent(kind spool.Kind) spool.Event {
	reader := Current()
	known, _ := Named(reader.Name)
	event := spool.Event{Kind: kind, Agent: reader.Name, Conversation: os.Getenv(known.conversationVariable)}
	if known.pipePerLine {
		event.Call, event.LimitBytes = outputKey(), reader.Success
	}
	return event
}
