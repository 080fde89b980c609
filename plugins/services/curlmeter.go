package main

import (
	"slices"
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

const meterHeading = "  % Total    % Received % Xferd  Average Speed  "

// dropCurlMeter takes the meter out of lines, which hold every byte of text. It can land in the middle of a word.
func dropCurlMeter(lines sdk.Span, text string, partial bool) {
	start := slices.IndexFunc(lines.Text, func(line string) bool { return strings.Contains(line, meterHeading) })
	if start < 0 || sdk.Squeeze(lines.Peek(start+1)) != "Dload Upload Total Spent Left Speed" {
		return
	}
	width := measureFrames(text[strings.Index(text, meterHeading):])
	if !width.starts(lines.Peek(start + 2)) {
		return
	}
	last := len(lines.Text) - 1
	for width.index(lines.Text[last]) < 0 {
		last--
	}
	before, _, _ := strings.Cut(lines.Text[start], meterHeading)
	plain, noise := []byte(before), slices.Clone(lines.Text[start:start+2])
	for i := start + 2; i < len(lines.Text) && (i <= last || start < i); i++ {
		rest, frame := lines.Text[i], ""
		for at := width.index(rest); at >= 0; at = width.index(rest) {
			end := at + 1 + int(width)
			plain, noise = append(plain, rest[:at]...), append(noise, withAdjoiningWords(rest, at, end))
			frame, rest = rest[at:end], rest[end:]
		}
		plain = append(plain, rest...)
		if frame == "" && start < i { // the line may start with the end of a word
			noise = append(noise, withAdjoiningWords(rest, 0, 0))
		}
		// Only a transfer's last frame ends with a newline. After any other, it is the body's.
		isLast := i == last && (!partial || strings.HasPrefix(frame, "\r100"))
		next := lines.Peek(i + 1)
		endsTransfer := isLast || width.starts(next) || sdk.HasPrefix(next, "* Connection #", "* Closing connection")
		switch {
		case frame == "" && start == i:
		case frame == "" || rest != "" || !endsTransfer:
			lines.Slice(start, i+1).Rewrite(string(plain), noise...)
		case len(plain) == 0:
			lines.Slice(start, i+1).Drop()
		case i == len(lines.Text)-1:
			lines.Slice(start, i+1).Rewrite(string(plain), noise...)
		default:
			continue // the line goes on after the frame's newline
		}
		start, plain, noise = i+1, plain[:0], noise[:0]
	}
}

// withAdjoiningWords returns text[start:end] with the parts of words that touch it.
func withAdjoiningWords(text string, start, end int) string {
	const longest = 100
	isSpace := func(at int) bool { return text[at] == ' ' || text[at] == '\r' }
	for floor := max(0, start-longest); start > floor && !isSpace(start-1); {
		start--
	}
	for ceiling := min(len(text), end+longest); end < ceiling && !isSpace(end); {
		end++
	}
	return text[start:end]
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
