package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// awsS3 drops the meter of a transfer and the padding of a listing. Keys keep their spaces.
func awsS3(in sdk.Input, out *sdk.Output) {
	for _, line := range in.Lines() {
		var date, clock, rest string
		switch {
		case strings.HasPrefix(line, "Completed "):
			if line = afterS3Meter(line); line == "" {
				continue
			}
		case sdk.Scan(line, "%_PRE %s"):
			line = line[sdk.Indent(line):]
		case sdk.Scan(line, "%d-%d-%d %s") && sdk.Scan(line, "%w %w %_%s", &date, &clock, &rest):
			line = date + " " + clock + " " + rest
		}
		out.Line(line)
	}
}

// afterS3Meter gives what was printed over the meter's frames, without the spaces that erased them.
func afterS3Meter(line string) string {
	for {
		frame, rest, _ := strings.Cut(line, "\r")
		if !sdk.Scan(frame, "Completed %s file(s) remaining%_") && !sdk.Scan(frame, "Completed %s remaining (calculating...)%_") {
			return strings.TrimRight(line, " ")
		}
		line = rest
	}
}
