package run

import (
	"bytes"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/wtk-project/wtk/host/internal/condense"
)

const (
	// maxHeld is the most bytes of a stream that are held. At that size what
	// has arrived is condensed and printed.
	maxHeld = 10 << 20
	// maxCondensed is the most bytes of one run that are condensed; the rest
	// passes as it is. More originals would push earlier ones out of the recall store.
	maxCondensed = 64 << 20
	// linger is how long after the command ends its own children may still print.
	linger = 100 * time.Millisecond
)

// maxHold is the longest that output is held. Tests shorten it.
var maxHold = 10 * time.Second

// A relay holds a command's output, and prints it condensed.
type relay struct {
	job     Condenser
	streams []*stream
	chunks  chan chunk

	signalled chan struct{} // closed by the first signal
	signal    atomic.Value  // the last os.Signal
	condensed int
	raw       bool // nothing more is held
	writeErr  error
}

func newRelay(job Condenser, streams []*stream) *relay {
	r := &relay{job: job, streams: streams, chunks: make(chan chunk), signalled: make(chan struct{})}
	for _, s := range streams {
		go s.read(r.chunks)
	}
	job.Warm()
	return r
}

func (r *relay) forward(signals <-chan os.Signal, child *os.Process) {
	for signal := range signals {
		if r.signal.Swap(signal) == nil {
			close(r.signalled)
		}
		pass(signal, child)
	}
}

// run relays until the streams have ended and a status has come on exited,
// which is nil if there is no command.
func (r *relay) run(exited <-chan int) int {
	var status *int
	var holdOver, abandon <-chan time.Time
	signalled := r.signalled
	for open := len(r.streams); open > 0 || exited != nil; {
		select {
		case c := <-r.chunks:
			if c.data == nil {
				open, c.stream.ended = open-1, true
				continue
			}
			r.take(c.stream, c.data)
			if holdOver == nil {
				holdOver = time.After(maxHold)
			}
			// Two reads empty the pipe of what the command itself wrote.
			if abandon != nil && c.stream.late < 2 {
				c.stream.late++
				abandon = time.After(5 * linger)
			}
		case <-holdOver:
			holdOver = nil
			for _, s := range r.streams {
				r.releaseLines(s)
				r.releaseRaw(s) // an unfinished line may be a prompt
			}
		case <-signalled:
			// Whoever sent it may not wait for a filter.
			signalled, r.raw = nil, true
			for _, s := range r.streams {
				r.releaseRaw(s)
			}
		case code := <-exited:
			status, exited = &code, nil
			for _, s := range r.streams {
				if !s.finishBy(time.Now().Add(linger)) {
					abandon = time.After(5 * linger)
				}
			}
		case <-abandon:
			open = 0
			for _, s := range r.streams {
				if !s.ended {
					s.handOver()
				}
			}
		}
	}
	for _, s := range r.streams {
		r.release(s, len(s.held), status, true)
	}
	if status == nil {
		return 0
	}
	return *status
}

func (r *relay) take(s *stream, data []byte) {
	if !r.raw && len(s.held)+len(data) > maxHeld {
		r.releaseLines(s)
		if r.raw = r.condensed >= maxCondensed; r.raw || len(s.held)+len(data) > maxHeld {
			for _, s := range r.streams {
				r.releaseRaw(s)
			}
		}
	}
	if r.raw {
		r.job.Pass(len(data))
		r.print(s, data)
		return
	}
	if room := cap(s.held) - len(s.held); room < len(data) {
		s.held = slices.Grow(s.held, max(len(data), min(7*len(s.held), maxHeld-len(s.held))))
	}
	s.held = append(s.held, data...)
}

func (r *relay) releaseLines(s *stream) {
	r.release(s, bytes.LastIndexByte(s.held, '\n')+1, nil, false)
}

// release condenses and prints the first size bytes that s holds.
func (r *relay) release(s *stream, size int, exit *int, last bool) {
	if size == 0 {
		return
	}
	r.print(s, r.job.Condense(condense.Part{Body: s.held[:size], Stream: s.name, Exit: exit, First: !s.released, Last: last}))
	r.condensed += size
	s.held, s.released = s.held[:copy(s.held, s.held[size:])], true
}

func (r *relay) releaseRaw(s *stream) {
	if len(s.held) > 0 {
		r.job.Pass(len(s.held))
		r.print(s, s.held)
		s.held, s.released = s.held[:0], true
	}
}

// print writes to the stream's sink. If that fails, the command is cut off
// from the stream, as it would be without wtk.
func (r *relay) print(s *stream, text []byte) {
	if s.closed || len(text) == 0 {
		return
	}
	if _, err := s.sink.Write(text); err != nil {
		s.closed, r.writeErr = true, err
		_ = s.source.Close()
	}
}
