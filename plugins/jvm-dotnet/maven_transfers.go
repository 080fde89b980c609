package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

var mavenDownloads = newPatterns(
	"Downloading from %w: %w://%w",
	"Downloaded from %w: %w://%w (%s)",
	"Downloading: %w://%w",
	"Downloaded: %w://%w (%s)",
	"Downloading from %w: file:%w",
	"Downloaded from %w: file:%w (%s)",
)

// hideTransfers hides downloads and drops their meters, which Maven redraws with CRs outside batch mode.
func (m mavenLog) hideTransfers() {
	downloading := false
	for i, text := range m.texts.Text {
		meters := ""
		if m.levels[i] == unlogged && (downloading || sdk.HasPrefix(text, "Progress (")) {
			meters, text = splitMeters(text)
		}
		switch line := m.lines.At(i); {
		case sdk.HasPrefix(text, "Download") && mavenDownloads.match(text):
			line.Hide(downloads)
			downloading = true
		case text == "" && meters != "", isWrapperMeter(text):
			line.Drop()
		case meters != "":
			line.Rewrite(text, meters)
			m.levels[i], m.texts.Text[i] = splitLevel(text)
			m.lines.Text[i], downloading = text, false
		default:
			downloading = downloading && text == ""
		}
	}
}

// splitMeters parts a line into the frames of a meter that start it, and the rest.
func splitMeters(line string) (meters, rest string) {
	for rest = line; rest != ""; {
		frame, after, _ := strings.Cut(rest, "\r")
		if !sdk.Blank(frame) && !sdk.Scan(frame, "Progress (%d): %s") && !isByteCounts(frame) {
			break
		}
		rest = after
	}
	return line[:len(line)-len(rest)], rest
}

// isByteCounts recognises the meter of Maven before 3.5: "21/37 KB   2/17 KB   ".
func isByteCounts(frame string) bool {
	for i := range len(frame) {
		if c := frame[i]; !isDigit(c) && c != ' ' && c != '/' && c != 'K' && c != 'B' {
			return false
		}
	}
	return strings.Contains(frame, "B  ")
}

// isWrapperMeter recognises the dots that mvnw and gradlew print while they fetch their tool.
func isWrapperMeter(line string) bool {
	const minLength = 60
	return len(line) >= minLength && line[0] == '.' && sdk.Only(line, ".0123456789%")
}
