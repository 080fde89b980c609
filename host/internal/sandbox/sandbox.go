// Package sandbox runs filter modules in wazero: bytes in, bytes out. A guest
// gets no files, sockets, environment, real clock or real randomness.
//
// A guest cannot be interrupted. One that overruns its time is abandoned, and
// the process must then exit. So guests run in a worker process, which a Client
// talks to. It is resident when it can be, and otherwise a child that serves one
// command. It never runs commands.
package sandbox

import (
	"slices"
	"sync"
	"time"
)

// The limits of one request. Past any of them the reader gets the raw output.
const (
	MaxInput  = 16 << 20  // bytes of request body
	MaxOutput = 32 << 20  // bytes of reply
	MaxMemory = 512 << 20 // bytes of linear memory
	MaxLog    = 64 << 10  // bytes of diagnostics; the rest is dropped, and that is no fault
)

const (
	maxModules     = 8 // kept loaded during a burst of requests, the least recently used going first
	maxIdleModules = 3 // kept after it; each takes about 15 MB, or some 20 ms to load again
	maxRunning     = 8
	// Threads is how many goroutines must be able to run at once for every
	// guest to spin and the host still to answer.
	Threads = 2*maxRunning + maxModules + 2
)

// A Fault is why a request got no reply.
type Fault struct {
	Kind   string // a few fixed words, safe to keep in the history
	Detail string
}

// The kinds of Fault.
const (
	FaultLoad    = "module cannot be loaded"
	FaultTrap    = "trapped"
	FaultTimeout = "ran out of time"
	FaultMemory  = "ran out of memory"
	FaultFlood   = "wrote too much"
	FaultInput   = "input too large"
)

func (f *Fault) Error() string {
	if f.Detail == "" {
		return f.Kind
	}
	return f.Kind + ": " + f.Detail
}

// A Result is what a guest wrote.
type Result struct {
	Stdout, Log []byte
	Fault       *Fault
}

// A Sandbox keeps modules compiled, each with a fresh instance waiting.
type Sandbox struct {
	// Stuck is closed once a guest has overrun its time and is still running.
	Stuck chan struct{}

	markStuck func()
	gate      *gate
	running   chan struct{}

	mu      sync.Mutex
	modules []*Module // most recently used last
}

// New makes an empty sandbox.
func New() *Sandbox {
	s := &Sandbox{Stuck: make(chan struct{}), gate: &gate{}, running: make(chan struct{}, maxRunning)}
	s.markStuck = sync.OnceFunc(func() { close(s.Stuck) })
	return s
}

// acquire gives the module with this digest, calling load only if it is not
// loaded yet. The caller must Release it.
func (s *Sandbox) acquire(digest string, load func() (*code, error)) (*Module, *Fault) {
	s.mu.Lock()
	m := &Module{sandbox: s, digest: digest}
	if at := slices.IndexFunc(s.modules, func(m *Module) bool { return m.digest == digest }); at >= 0 {
		m = s.modules[at]
		s.modules = slices.Delete(s.modules, at, at+1)
	}
	s.modules = append(s.modules, m)
	m.users++
	s.mu.Unlock()

	m.once.Do(func() { m.code, m.err = load() })
	if m.err != nil {
		m.Release()
		return nil, &Fault{FaultLoad, m.err.Error()}
	}
	return m, nil
}

// A Module is a compiled filter.
type Module struct {
	sandbox *Sandbox
	digest  string
	once    sync.Once
	code    *code
	err     error

	// The sandbox's mutex guards these.
	users   int
	waiting *instance
}

// Release ends a use of the module, and unloads those that are not worth keeping.
func (m *Module) Release() {
	m.sandbox.mu.Lock()
	m.users--
	m.sandbox.mu.Unlock()
	for _, old := range m.sandbox.evict(maxModules) {
		go old.unload()
	}
}

// evict removes and returns the unused modules that failed to load or are more than limit.
func (s *Sandbox) evict(limit int) (evicted []*Module) {
	s.mu.Lock()
	defer s.mu.Unlock()
	excess := len(s.modules) - limit
	s.modules = slices.DeleteFunc(s.modules, func(old *Module) bool {
		if old.users > 0 || excess <= 0 && old.err == nil {
			return false
		}
		excess, evicted = excess-1, append(evicted, old)
		return true
	})
	return evicted
}

func (m *Module) unload() {
	if m.waiting != nil {
		m.waiting.input <- nil
		<-m.waiting.done
	}
	if m.code != nil {
		m.code.close()
	}
}

// Prepare starts an instance ahead, which then waits on its stdin. It has as
// long as timeout to get there.
func (m *Module) Prepare(timeout time.Duration) {
	m.sandbox.mu.Lock()
	defer m.sandbox.mu.Unlock()
	if m.waiting == nil {
		m.waiting = m.start(timeout)
	}
}

// Run gives stdin to an instance that has never seen a request and never will again.
func (m *Module) Run(stdin []byte, timeout time.Duration) Result {
	s := m.sandbox
	s.running <- struct{}{}
	defer func() { <-s.running }()

	s.mu.Lock()
	guest := m.waiting
	m.waiting = nil
	s.mu.Unlock()
	if guest == nil {
		guest = m.start(timeout)
	}
	guest.input <- stdin
	select {
	case result := <-guest.done:
		return result
	case <-time.After(timeout):
		s.mu.Lock()
		m.users++ // its code is in use for good
		s.mu.Unlock()
		s.markStuck()
		return Result{Fault: &Fault{FaultTimeout, "the limit is " + timeout.String()}}
	}
}

// Shrink unloads all but the modules used last, and returns unused memory to the system unless a guest is running.
func (s *Sandbox) Shrink() {
	unloaded := make(chan struct{})
	go func() {
		for _, old := range s.evict(maxIdleModules) {
			old.unload()
		}
		close(unloaded)
	}()
	select {
	case <-unloaded:
		s.gate.collect()
	case <-s.Stuck: // on a guest that never gets as far as its input
	}
}
