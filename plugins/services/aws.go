package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// awsS3 drops the meter of a transfer and the padding of a listing. Keys keep their spaces.
func awsS3(doc *sdk.Doc) {
	lines := doc.Lines()
	for i, line := range lines.Text {
		var date, clock, rest string
		switch {
		case strings.HasPrefix(line, "Completed "):
			if meter, text := cutS3Meter(line); text == "" {
				lines.At(i).Drop()
			} else {
				lines.At(i).Rewrite(text, meter)
			}
		case sdk.Scan(line, "%_PRE %s"):
			lines.At(i).Rewrite(line[sdk.Indent(line):])
		case sdk.Scan(line, "%d-%d-%d %d:%d:%d %_%d%s") && sdk.Scan(line, "%w %w %_%s", &date, &clock, &rest):
			lines.At(i).Rewrite(date + " " + clock + " " + rest)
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
