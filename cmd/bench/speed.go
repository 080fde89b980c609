package main

import (
	"os"
	"path/filepath"
	"strings"
)

const marker = "wtk recall"

func words(line string) []string { return strings.Fields(line) }

// latency prints the time that wtk adds, in units of an empty Go program's wall time.
func (l *lab) latency() {
	const event = `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"git status && go test ./..."}}`
	empty, gitLog := trial{words: words("empty")}, trial{words: words("git log -20")}
	ms := l.medians(l.rounds, empty, gitLog,
		trial{words: words("wtk git log -20"), want: marker},
		trial{words: words("wtk hook claude"), stdin: event, want: "wtk go test"},
		trial{words: words("wtk empty")})
	report("The unit: an empty Go program", ms[0], 0, "ms")
	report("Added to `git log -20`, worker warm", (ms[2]-ms[1])/ms[0], 3, "units")
	report("The hook's answer for `git status && go test ./...`", ms[3]/ms[0], 2.3, "units")
	report("Added to a command with no filter", (ms[4]-ms[0])/ms[0], 0, "units")
	l.afterRun()

	slow := []string{"sh", "-c", "sleep 0.2; exec git log -20"}
	ms = l.medians(max(l.rounds/5, 3), empty, gitLog,
		trial{words: words("WTK_WORKER=off wtk git log -20"), want: marker},
		trial{words: slow},
		trial{words: append(words("WTK_WORKER=off wtk run -f git-log --"), slow...), want: marker})
	report("Added to `git log -20`, worker off", (ms[2]-ms[1])/ms[0], 12, "units")
	report("Added to a command of 200 ms, worker off", (ms[4]-ms[3])/ms[0], 4, "units")
}

// cold prints what the first command costs.
func (l *lab) cold() {
	first := trial{words: words("wtk git log -20"), want: marker}
	l.output("wtk", "worker", "stop")
	check(os.RemoveAll(filepath.Join(l.root, ".cache")))
	report("`wtk git log -20` with no worker and nothing compiled", l.time(first).Seconds()*1000, 0, "ms")
	l.output("wtk", "worker", "stop")
	report("`wtk git log -20` with no worker yet, compiled ahead", l.time(first).Seconds()*1000, 0, "ms")
	report("The binary", float64(must(os.Stat(filepath.Join(l.bin, "wtk"))).Size())/1e6, 30, "MB")
}
