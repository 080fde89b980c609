package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

// fewLogs is how many log lines of passing tests are kept, since so few were likely added to be read.
const fewLogs = 10

// A test that has started owns its frames and what was printed after each.
type test struct {
	lines  []int // indexes
	passed bool
}

// A run sorts the lines of `go test -v` by test. Once a test ends, its frames go
// and its output moves under its result, where it stands without -v. A test that
// never ends keeps its lines where they are.
type run struct {
	lines   []string
	gone    []bool
	running map[string]*test
	current *test
	spare   []*test
	spoke   map[int]*test // ended tests that printed something, by the index of their result
	logs    int           // lines that passing tests printed
	repeats int           // frames of tests that did not pass, which only repeat their results
}

func dropPassingTests(in sdk.Input, out *sdk.Output) []string {
	r := run{lines: in.Lines(), running: map[string]*test{}, spoke: map[int]*test{}}
	r.gone = make([]bool, len(r.lines))
	chosen := chosenDepth(in.Args)
	for i, line := range r.lines {
		if name, ok := parseFrame(line); ok {
			r.resume(name, i)
		} else if result, ok := parseResult(line); ok {
			r.end(result, i, chosen)
		} else if endsPackage(line) {
			clear(r.running)
			r.current = nil
		} else if r.current != nil {
			r.current.lines = append(r.current.lines, i)
		}
	}
	return r.remaining(chosen > 0 || in.Partial || r.logs <= fewLogs, out)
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

func endsPackage(line string) bool {
	return line == "PASS" || line == "FAIL" || sdk.HasPrefix(line, passedPackage, "FAIL\t")
}

func (r *run) resume(name string, at int) {
	t := r.running[name]
	if t == nil || r.lines[at][4] == 'R' {
		if n := len(r.spare); n > 0 {
			t, r.spare = r.spare[n-1], r.spare[:n-1]
		} else {
			t = new(test)
		}
		r.running[name] = t
	}
	t.lines, r.current = append(t.lines, at), t
}

// end takes the result at index at. Tests chosen by name stay, to show that they ran.
func (r *run) end(result result, at int, chosen int) {
	r.gone[at] = result.passed && result.depth >= chosen
	r.current = nil
	t := r.running[result.name]
	if t == nil {
		// Without its start in view, what follows may be its log.
		r.gone[at] = r.gone[at] && (at+1 == len(r.lines) || !isLog(r.lines[at+1]))
		return
	}
	delete(r.running, result.name)
	output := t.lines[:0]
	for _, i := range t.lines {
		r.gone[i] = true
		if _, isFrame := parseFrame(r.lines[i]); !isFrame {
			output = append(output, i)
		} else if !result.passed {
			r.repeats++
		}
	}
	t.lines, t.passed = output, result.passed
	if len(output) == 0 {
		r.spare = append(r.spare, t)
		return
	}
	r.spoke[at] = t
	if t.passed {
		r.logs += len(output)
	}
}

// isLog accepts the first line of what t.Log prints.
func isLog(line string) bool {
	file, _, found := strings.Cut(line, ".go:")
	return found && strings.HasPrefix(file, "    ") && !strings.Contains(file[sdk.Indent(file):], " ")
}

func (r *run) remaining(keepLogs bool, out *sdk.Output) []string {
	var kept []string
	shown := "" // the last result written
	for i, line := range r.lines {
		var output []string
		if len(r.spoke) > 0 && strings.HasSuffix(line, "s)") {
			output = r.output(r.spoke[i], keepLogs)
		}
		if r.gone[i] && len(output) == 0 {
			continue
		}
		if result, ok := parseResult(line); ok {
			// Indented under a test that is not its parent, it would mislead.
			if top, _, _ := strings.Cut(result.name, "/"); top != shown {
				line = line[sdk.Indent(line):]
			}
			if result.depth == 0 {
				shown = result.name
			}
			indentLogs(output, line[:sdk.Indent(line)])
		}
		kept = append(append(kept, line), output...)
	}
	out.Hide(len(r.lines)-len(kept)-r.repeats, "passing tests")
	return kept
}

// indentLogs moves a subtest's logs in as far as its result.
func indentLogs(output []string, indent string) {
	for i, line := range output {
		if strings.HasPrefix(line, "    ") {
			output[i] = indent + line
		}
	}
}

// output gives what t printed. A passing test's logs can go, but not what it printed by other means.
func (r *run) output(t *test, keepLogs bool) []string {
	if t == nil {
		return nil
	}
	var output []string
	inLog := false
	for _, i := range t.lines {
		line := r.lines[i]
		inLog = isLog(line) || inLog && strings.HasPrefix(line, "        ")
		if !inLog || keepLogs || !t.passed {
			output = append(output, line)
		}
	}
	return output
}
