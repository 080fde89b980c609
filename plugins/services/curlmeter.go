package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// A frame of curl's meter is a CR and a row of figures. Nothing ends it, so only
// its width, which varies with curl's version, tells where the body goes on.
type frameWidth int

const (
	narrowestFrame = 70
	widestFrame    = 90
	frameBytes     = " 0123456789:-.kMGTPdhms"
)

func withoutCurlMeter(text string, partial bool) string {
	before, rest, found := strings.Cut(text, "  % Total    % Received % Xferd  Average Speed  ")
	_, rest, _ = strings.Cut(rest, "\n")
	units, rest, _ := strings.Cut(rest, "\n")
	if !found || sdk.Squeeze(units) != "Dload Upload Total Spent Left Speed" {
		return text
	}
	width := measureFrames(rest)
	if !width.starts(rest) {
		return text
	}
	var plain strings.Builder
	plain.Grow(len(text))
	plain.WriteString(before)
	for next := 0; next >= 0; next = width.index(rest) {
		frame := rest[next:]
		plain.WriteString(rest[:next])
		rest = frame[1+width:]
		// Only a transfer's last frame ends with a newline. After any other, it is the body's.
		if after, ok := strings.CutPrefix(rest, "\n"); ok {
			last := width.index(after) < 0 && (!partial || strings.HasPrefix(frame, "\r100"))
			if last || width.starts(after) || sdk.HasPrefix(after, "* Connection #", "* Closing connection") {
				rest = after
			}
		}
	}
	plain.WriteString(rest)
	return plain.String()
}

// measureFrames takes the narrowest frame that ends a line, since the body's digits may trail any other.
func measureFrames(text string) frameWidth {
	width := frameWidth(widestFrame)
	for {
		i := strings.IndexByte(text, '\r')
		if i < 0 {
			return width
		}
		w := frameWidth(strings.IndexAny(text[i+1:min(len(text), i+widestFrame)], "\r\n"))
		if w >= narrowestFrame && w < width && w.starts(text[i:]) {
			width = w
		}
		text = text[i+1:]
	}
}

func (w frameWidth) index(text string) int {
	for from := 0; ; from++ {
		i := strings.IndexByte(text[from:], '\r')
		if i < 0 {
			return -1
		}
		if from += i; w.starts(text[from:]) {
			return from
		}
	}
}

// starts recognises a frame: eight figures, up to three times and a speed.
func (w frameWidth) starts(text string) bool {
	if w == widestFrame || len(text) <= int(w) || text[0] != '\r' || text[4] != ' ' || text[w] == ' ' {
		return false
	}
	frame := text[1 : 1+w]
	return sdk.Only(frame, frameBytes) && sdk.Scan(frame, "%_%d %_%w %_%d %_%w %_%d %_%w %_%w %_%w %s")
}
