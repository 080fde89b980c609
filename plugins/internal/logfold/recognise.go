package logfold

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// A span is a part of a line. The zero span means none.
type span struct{ start, end int }

// headerSize is how far into a plain line its time may stand.
const headerSize = 120

// recognise reports whether line starts a log entry, which takes a time or a level.
func recognise(line string) (stamp span, ok bool) {
	body := withoutSource(line)
	if body == "" {
		return span{}, false
	}
	if body[0] == ' ' || body[0] == '\t' {
		return span{}, startsWithLevel(body) && sdk.Indent(body) == 1
	}
	stamp, dated := findStamp(line, body[0] == '{')
	switch {
	case stamp.end == 0:
		return span{}, startsWithLevel(body)
	case continues(line[stamp.end:]) && !isKlog(body):
		return span{}, false
	}
	return stamp, dated || stamp.start <= len(line)-len(body)+1 || startsWithLevel(body) || body[0] == '{'
}

// withoutSource drops the "web-1  | " that Compose puts before each line.
func withoutSource(line string) string {
	if line == "" || !isLetter(line[0]) {
		return line
	}
	name := strings.IndexByte(line, ' ')
	if name < 0 {
		return line
	}
	if rest, ok := strings.CutPrefix(line[name+sdk.Indent(line[name:]):], "| "); ok && strings.IndexByte(line[:name], ':') < 0 {
		return rest
	}
	return line
}

// continues reports whether the text after a time belongs to the entry before:
// a stack frame that a collector has stamped, or PostgreSQL's details of an error.
func continues(message string) bool {
	if len(message) > 2 && message[0] == ' ' && (message[1] == ' ' || message[1] == '\t') && !startsWithLevel(message) {
		return true
	}
	if strings.IndexByte(message, ':') < 0 {
		return false
	}
	colon := strings.Index(message[:min(len(message), headerSize)], ":  ")
	if colon < 0 {
		return false
	}
	switch message[strings.LastIndexByte(message[:colon], ' ')+1 : colon] {
	case "DETAIL", "HINT", "STATEMENT", "CONTEXT", "QUERY":
		return true
	}
	return false
}

func startsWithLevel(text string) bool {
	text = strings.TrimLeft(text, " \t[")
	return sdk.HasPrefix(text, "level=", `{"level":`) || levelOf(text[:wordLength(text)]) != none && text[0] < 'a'
}

// leadingStamp finds a date and time with which line starts.
func leadingStamp(line string) span {
	if body := withoutSource(line); body != "" && isDigit(body[0]) {
		if stamp, dated := findStamp(line, false); dated && stamp.start == len(line)-len(body) {
			return stamp
		}
	}
	return span{}
}

// dates are the shapes that stand before a clock: 9 is a digit and a is a letter.
var dates = [...]string{
	"9999-99-99 ", "9999-99-99T", "9999/99/99 ", "99/aaa/9999:", "99/aaa/9999 ", "99 aaa 9999 ", "99-aaa-9999 ", "9999/99/99 - ",
	"99/99/9999 ", "99/99/9999, ", "99.99.9999 ", "aaa aaa 99 ", "aaa aaa  9 ", "aaa 99 ", "aaa  9 ", "99/99/99 ",
}

func findStamp(line string, structured bool) (stamp span, dated bool) {
	if len(line) >= 19 && line[4] == '-' && line[7] == '-' && isDigit(line[0]) && isDigit(line[9]) && isClock(line[11:]) {
		return span{0, clockEnd(line, 11)}, true // the most common form, without a search
	}
	limit := headerSize
	if structured {
		limit = 0
	}
	if stamp = findClock(line, limit); stamp.end == 0 {
		stamp = findEpoch(line)
		return stamp, stamp.end > 0
	}
	for _, date := range dates {
		if start := stamp.start - len(date); start >= 0 && fits(line[start:], date) {
			return span{start, stamp.end}, true
		}
	}
	if start := stamp.start - len("0504 "); start > 0 && isKlog(line[start-1:]) {
		return span{start, stamp.end}, true
	}
	return stamp, false
}

// isKlog reports whether text starts as Kubernetes logs do, with a level's letter and the day.
func isKlog(text string) bool {
	return fits(text, "a9999 99:") && strings.IndexByte("IWEF", text[0]) >= 0
}

// findClock finds the first 08:00:00, with its fraction and zone, that starts before limit (0 for anywhere).
func findClock(line string, limit int) span {
	for from := 0; ; {
		colon := strings.IndexByte(line[from:], ':')
		start := from + colon - 2
		if colon < 0 || limit > 0 && start > limit {
			return span{}
		}
		from += colon + 1
		if start >= 0 && isClock(line[start:]) && (start == 0 || !isDigit(line[start-1])) && !fits(line[start+8:], ":9") {
			return span{start, clockEnd(line, start)}
		}
	}
}

func isClock(t string) bool {
	return len(t) >= 8 && t[2] == ':' && t[5] == ':' && isDigit(t[0]) && isDigit(t[1]) && isDigit(t[3]) && isDigit(t[4]) && isDigit(t[6]) && isDigit(t[7])
}

// clockEnd finds the end of the fraction and zone of the clock at start.
func clockEnd(line string, start int) int {
	end := start + len("08:00:00")
	if end+1 < len(line) && (line[end] == '.' || line[end] == ',') && isDigit(line[end+1]) {
		end += 1 + digits(line[end+1:])
	}
	switch {
	case end == len(line):
	case line[end] == 'Z':
		end++
	case line[end] != '+' && line[end] != '-':
	case fits(line[end+1:], "99:99"):
		end += len("+02:00")
	case fits(line[end+1:], "9999"):
		end += len("+0200")
	}
	return end
}

// findEpoch finds the seconds or milliseconds since 1970 that JSON loggers write.
func findEpoch(line string) span {
	if !strings.HasSuffix(line, "}") {
		return span{}
	}
	for _, key := range [...]string{`"time":`, `"ts":`, `"timestamp":`} {
		if at := strings.Index(line, key); at >= 0 {
			if start := at + len(key); digits(line[start:]) >= 10 {
				return span{start, start + numberLength(line[start:])}
			}
		}
	}
	return span{}
}

// fits reports whether text starts with the shape.
func fits(text, shape string) bool {
	if len(text) < len(shape) {
		return false
	}
	for i := range len(shape) {
		if c, want := text[i], shape[i]; c != want && (want != '9' || !isDigit(c)) && (want != 'a' || !isLetter(c)) {
			return false
		}
	}
	return true
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func digits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func wordLength(text string) int {
	n := 0
	for n < len(text) && isLetter(text[n]) {
		n++
	}
	return n
}

// numberLength measures digits with dots between them: a number, a version or an address.
func numberLength(text string) int {
	n := digits(text)
	for n+1 < len(text) && text[n] == '.' && isDigit(text[n+1]) {
		n += 1 + digits(text[n+1:])
	}
	return n
}
