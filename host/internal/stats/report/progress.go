package report

import (
	"fmt"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"
)

// A Progress tells how much of a long read is done. A terminal gets one line
// that is redrawn, and anything else a new line now and then.
type Progress struct {
	out     *os.File
	label   string
	redrawn bool
	every   time.Duration
	last    time.Time
}

// NewProgress starts the clock. A quick job prints nothing.
func NewProgress(out *os.File, label string) *Progress {
	p := &Progress{out: out, label: label, every: 5 * time.Second, last: time.Now()}
	if term.IsTerminal(int(out.Fd())) && os.Getenv("TERM") != "dumb" {
		p.redrawn, p.every = true, 200*time.Millisecond
	}
	return p
}

// Update may be called as often as is convenient.
func (p *Progress) Update(done, total int64) {
	if time.Since(p.last) < p.every {
		return
	}
	p.last = time.Now()
	line := fmt.Sprintf("%s: %.0f%% of %s", p.label, Share(min(done, total), total), humanize.Bytes(uint64(total)))
	if p.redrawn {
		fmt.Fprint(p.out, "\r"+line)
	} else {
		fmt.Fprintln(p.out, line)
	}
}

// Clear takes the line off a terminal.
func (p *Progress) Clear() {
	if p.redrawn {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}
