// Package logfold shortens logs by folding the lines that differ only in their
// time, numbers and ids:
//
//	08:00:00 INFO GET /cart 200 12ms req=9f31c2
//	  [474 times until 09:20:01 as: INFO GET /cart 200 <3..180>ms req=<*>]
//
// The first line of each group stays as it is.
// A line that tells of trouble folds only with its exact repeats, so every
// distinct error keeps its values and its stack trace. Rare lines, the last
// line and whatever is not a log line stay as they are.
package logfold

import (
	"strconv"
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

const (
	minFolded = 5 // a template with fewer lines is rare
	minTrace  = 3 // a shorter trace is cheaper to repeat than to refer to
	kind      = "repeated log lines"
)

// An entry is a log line and the other lines that follow it, such as a stack trace.
type entry struct {
	line, end int // lines[line:end]
	stamp     span
	template  *template // set if the entry is counted in it
	repeats   *repeats
}

// repeats tallies the entries that are equal but for their time.
type repeats struct{ first, last, count int }

type log struct {
	lines   []string
	entries []entry
}

// Fold writes lines, which hold no colour codes or line endings, to out, and
// counts there what it leaves out. A folded group stands where it first occurs.
func Fold(lines []string, out *sdk.Output) {
	l := log{lines: lines}
	l.read()
	if len(l.entries) == 0 {
		out.Lines(lines)
		return
	}
	out.Lines(lines[:l.entries[0].line])
	l.findRepeats()
	l.write(out)
}

func (l *log) read() {
	l.entries = make([]entry, 0, len(l.lines))
	templates := templates{byKey: map[string]*template{}}
	for i, line := range l.lines {
		last := len(l.entries) - 1
		if stamp, ok := recognise(line); ok {
			if last >= 0 && l.entries[last].end == l.entries[last].line+1 {
				templates.add(l, last, noSlot)
			}
			l.entries = append(l.entries, entry{line: i, end: i + 1, stamp: stamp})
		} else if last >= 0 && !sdk.Blank(line) {
			l.entries[last].end = i + 1
		}
	}
	templates.splitByStatus(l)
}

// findRepeats groups the entries that may fold only when they are equal. The last one stays in view.
func (l *log) findRepeats() {
	seen := map[string]*repeats{}
	var key []byte
	for i := range len(l.entries) - 1 {
		e := &l.entries[i]
		if e.template != nil && (e.template.count < minFolded || e.template.routine()) {
			continue
		}
		key = append(append(key[:0], l.lines[e.line][:e.stamp.start]...), l.lines[e.line][e.stamp.end:]...)
		key = appendTimeless(key, l.lines[e.line+1:e.end])
		if e.repeats = seen[string(key)]; e.repeats == nil {
			e.repeats = &repeats{first: i}
			seen[string(key)] = e.repeats
		}
		e.repeats.last = i
		e.repeats.count++
	}
}

// appendTimeless appends lines without the time that a collector put before each.
func appendTimeless(key []byte, lines []string) []byte {
	for _, line := range lines {
		stamp := leadingStamp(line)
		key = append(append(append(key, '\n'), line[:stamp.start]...), line[stamp.end:]...)
	}
	return key
}

func (l *log) write(out *sdk.Output) {
	traces := traces{shownAt: map[string]string{}, perStamp: map[string]int{}}
	for i, e := range l.entries {
		folded := e.repeats == nil && e.template != nil && e.template.count >= minFolded
		switch {
		case folded && e.template.first == i:
			out.Text(l.lines[e.line])
			if e.template.varies() {
				out.Line("\n  [", l.tally(e.template.repeats), " as: ", e.template.render(l), "]")
			} else {
				out.Line("  [", l.tally(e.template.repeats), "]")
			}
		case folded, e.repeats != nil && e.repeats.first != i:
			out.Hide(e.end-e.line, kind)
		case e.repeats != nil && e.repeats.count > 1:
			out.Line(l.lines[e.line], "  [", l.tally(*e.repeats), "]")
			traces.write(l.lines[e.line+1:e.end], l.time(i), out)
		default:
			out.Line(l.lines[e.line])
			traces.write(l.lines[e.line+1:e.end], l.time(i), out)
		}
	}
}

func (l *log) time(entry int) string {
	e := l.entries[entry]
	return l.lines[e.line][e.stamp.start:e.stamp.end]
}

// tally says how often a line occurred and when it last did, without the date if that is the same.
func (l *log) tally(r repeats) string {
	text := strconv.Itoa(r.count) + " times"
	first, last := l.time(r.first), l.time(r.last)
	if last != first {
		if clock := findClock(last, 0); clock.end > 0 && strings.HasPrefix(first, last[:clock.start]) {
			last = last[clock.start:]
		}
		text += " until " + last
	}
	return text
}

// traces shows each stack trace once, and then refers to it by its time.
type traces struct {
	shownAt  map[string]string
	perStamp map[string]int // a time that heads two traces cannot name one
}

func (t traces) write(trace []string, time string, out *sdk.Output) {
	if len(trace) < minTrace || time == "" {
		out.Lines(trace)
		return
	}
	key := string(appendTimeless(nil, trace))
	if at := t.shownAt[key]; t.perStamp[at] == 1 {
		out.Line("  [the same ", sdk.Count(len(trace), "line"), " as at ", at, "]")
		out.Hide(len(trace), kind)
		return
	}
	t.shownAt[key] = time
	t.perStamp[time]++
	out.Lines(trace)
}
