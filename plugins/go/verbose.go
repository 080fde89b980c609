package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// fewLogs is how many log lines of passing tests are kept, since so few were likely added to be read.
const fewLogs = 10

// A run sorts the lines of `go test -v` by test. Once a test ends, its frames go
// and its output moves under its result, where it stands without -v. A test that
// never ends keeps its lines where they are.
type run struct {
	chosen   int // the depth down to which -run names tests; they stay, to show that they ran
	keepLogs bool

	roster  roster
	current int    // the test that is printing
	held    []held // the lines since no test was running
	inRace  bool
	parent  string // the last top-level result that was kept

	kept               []string
	hidden, hiddenLogs int
}

// A held line is kept unless its owner ends.
type held struct {
	line  string
	owner int
}

func dropPassingTests(in sdk.Input, out *sdk.Output) []string {
	text, chosen := sdk.StripANSI(in.Text), chosenDepth(in.Args)
	r := run{chosen: chosen, keepLogs: chosen > 0 || in.Partial}
	r.read(text)
	if r.hiddenLogs > 0 && r.hiddenLogs <= fewLogs {
		r = run{keepLogs: true}
		r.read(text)
	}
	out.Hide(r.hidden+r.hiddenLogs, "passing tests")
	return r.kept
}

// chosenDepth counts the levels of tests that -run names.
func chosenDepth(args []string) int {
	for i, arg := range args {
		flag, pattern, joined := strings.Cut(arg, "=")
		if flag != "-run" && flag != "--run" && flag != "-test.run" {
			continue
		}
		if !joined && i+1 < len(args) {
			pattern = args[i+1]
		}
		return 1 + strings.Count(pattern, "/")
	}
	return 0
}

// read walks text without splitting it first, since nearly all of a long run is dropped.
func (r *run) read(text string) {
	r.current, r.roster.byName = noTest, map[string]int{}
	for text != "" {
		var line string
		line, text = nextLine(text)
		r.take(line, text)
	}
	r.flush()
}

func (r *run) take(line, rest string) {
	if name, ok := parseFrame(line); ok {
		r.frame(line, name)
	} else if result, ok := parseResult(line); ok {
		r.end(line, result, rest)
	} else if endsPackage(line) {
		r.flush()
		r.kept = append(r.kept, line)
	} else if at := r.runnerStart(line); at > 0 {
		r.print(line[:at], "")
		r.take(line[at:], rest)
	} else {
		r.print(line, rest)
	}
}

// runnerStart finds a frame or a result that follows, on the same line, what a
// test printed without a newline. It gives 0 if there is none.
func (r *run) runnerStart(line string) int {
	if r.current == noTest || continuesLog(line) || isLog(line) {
		return 0
	}
	if at := strings.LastIndex(line, "=== "); at > 0 {
		if _, ok := parseFrame(line[at:]); ok {
			return at
		}
	}
	if at := strings.LastIndex(line, "--- "); at > sdk.Indent(line) {
		if result, ok := parseResult(line[at:]); ok && r.roster.find(result.name) != noTest {
			return at
		}
	}
	return 0
}

func (r *run) print(line, rest string) {
	// A race report names no test, and the last one to start need not be the one that raced.
	owner := r.current
	if line == raceRuler && (r.inRace || strings.HasPrefix(rest, raceWarning)) {
		owner, r.inRace = noTest, !r.inRace
	} else if r.inRace {
		owner = noTest
	}
	r.held = append(r.held, held{line, owner})
	if owner != noTest {
		t := &r.roster.tests[owner]
		t.output = append(t.output, line)
	}
}

func nextLine(text string) (line, rest string) {
	line = text
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		line, rest = text[:end], text[end+1:]
	}
	for line != "" && line[len(line)-1] == '\r' {
		line = line[:len(line)-1]
	}
	return line, rest
}

func (r *run) frame(line, name string) {
	if line[len("=== ")] == 'R' {
		if r.roster.isOldest(name) { // another run has begun, so the first will never end
			r.flush()
		}
		r.current = noTest
	} else if r.current == noTest || r.roster.tests[r.current].name != name {
		r.current = r.roster.find(name)
	}
	if r.current == noTest {
		r.current = r.roster.start(name)
	}
	r.roster.tests[r.current].frames++
	r.held = append(r.held, held{line, r.current})
}

func (r *run) end(line string, result result, rest string) {
	r.current = noTest
	show := !result.passed || result.depth < r.chosen
	var t test
	if i := r.roster.find(result.name); i != noTest {
		t = r.roster.tests[i]
		r.roster.end(i)
	} else if next, _ := nextLine(rest); isLog(next) { // its start is out of view, and this may be its log
		show = true
	}
	if result.passed {
		r.hidden += t.frames
		if !r.keepLogs {
			t.output = r.dropLogs(t.output)
		}
	}
	if show || len(t.output) > 0 {
		r.show(line, result, t.output)
	} else {
		r.hidden++
	}
	if r.roster.idle() {
		r.flush()
	}
}

// dropLogs leaves what a test printed by other means than t.Log.
func (r *run) dropLogs(output []string) []string {
	kept, inLog := output[:0], false
	for _, line := range output {
		if inLog = isLog(line) || inLog && continuesLog(line); inLog {
			r.hiddenLogs++
		} else {
			kept = append(kept, line)
		}
	}
	return kept
}

func (r *run) show(line string, result result, output []string) {
	if top, _, _ := strings.Cut(result.name, "/"); result.depth == 0 {
		r.parent = result.name
	} else if top != r.parent { // indented under another test, it would mislead
		line = line[sdk.Indent(line):]
	}
	r.held = append(r.held, held{line, noTest})
	indent := line[:sdk.Indent(line)]
	for _, printed := range output {
		if strings.HasPrefix(printed, "    ") {
			printed = indent + printed
		}
		r.held = append(r.held, held{printed, noTest})
	}
}

func (r *run) flush() {
	for _, h := range r.held {
		if h.owner == noTest || !r.roster.tests[h.owner].ended {
			r.kept = append(r.kept, h.line)
		}
	}
	r.held, r.current = r.held[:0], noTest
	r.roster.reset()
}
