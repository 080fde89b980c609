package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// awsS3 drops the meter of a transfer and the padding of a listing. Keys keep their spaces.
func awsS3(doc *sdk.Doc) {
	const dated = len("2026-03-04 10:12:00 ")
	lines := doc.Lines()
	for i, line := range lines.Text {
		switch {
		case strings.HasPrefix(line, "Completed "):
			if meter, text := cutS3Meter(line); text == "" {
				lines.At(i).Drop()
			} else {
				lines.At(i).Rewrite(text, meter)
			}
		case strings.HasPrefix(line[sdk.Indent(line):], "PRE "):
			lines.At(i).Rewrite(line[sdk.Indent(line):])
		case len(line) > dated && line[4] == '-' && line[13] == ':' && line[dated-1] == ' ' && line[dated] == ' ':
			lines.At(i).Rewrite(line[:dated] + line[dated+sdk.Indent(line[dated:]):])
		}
	}
}

// cutS3Meter returns the meter's frames, and what was printed over them without the spaces that erased them.
func cutS3Meter(line string) (meter, text string) {
	for text = line; ; {
		frame, rest, _ := strings.Cut(text, "\r")
		if !sdk.Scan(frame, "Completed %s file(s) remaining%_") &&
			!sdk.Scan(frame, "Completed %s remaining (calculating...)%_") {
			return line[:len(line)-len(text)], strings.TrimRight(text, " ")
		}
		text = rest
	}
}
