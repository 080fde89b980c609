package agent

import "github.com/wtk-project/wtk/host/internal/agent/transcript"

// TranscriptFormats returns the log format of each agent whose logs wtk can read.
func TranscriptFormats() (formats []transcript.Format) {
	for _, agent := range All() {
		if agent.transcripts != nil {
			formats = append(formats, agent.transcripts())
		}
	}
	return formats
}

// maxOpenCalls bounds the calls in a log that wait for a result, which may never come.
const maxOpenCalls = 256
