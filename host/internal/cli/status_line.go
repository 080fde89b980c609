package cli

import (
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/wtk-project/wtk/host/internal/stats/report"
)

// A statusLine shows a slow task on stderr: redrawn on a terminal, and
// otherwise as a line for each task and one more each two seconds.
type statusLine struct {
	task  string
	shown time.Time
}

func (s *statusLine) show(task, detail string) {
	format, pause := "%s\n", 2*time.Second
	if term.IsTerminal(int(os.Stderr.Fd())) {
		format, pause = "\r\x1b[K%s", 100*time.Millisecond
	}
	if task != s.task || time.Since(s.shown) >= pause {
		s.task, s.shown = task, time.Now()
		fmt.Fprintf(os.Stderr, format, printable(strings.TrimSuffix(task+": "+detail, ": ")))
	}
}

func (s *statusLine) end() {
	if s.task != "" && term.IsTerminal(int(os.Stderr.Fd())) {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	s.task = ""
}

// printable keeps text from a package, an index or a project from steering the terminal.
func printable(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = report.Printable(line)
	}
	return strings.Join(lines, "\n")
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
