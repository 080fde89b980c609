package sandbox

import (
	"runtime/debug"
	"sync"
	"time"
)

// After maxOverlap guests without a gap, newcomers wait a little for the gate
// to empty, so that the collector gets a turn.
const (
	maxOverlap  = 256
	maxTurnWait = 100 * time.Millisecond
)

// A gate keeps the garbage collector off while any guest runs. Compiled Wasm
// cannot be preempted, so a collection would wait for a spinning guest forever
// and stop every other request with it.
type gate struct {
	mu        sync.Mutex
	inside    int
	entered   int // since the gate was last empty
	gcPercent int
}

func (g *gate) enter() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for waited := time.Duration(0); g.entered >= maxOverlap && waited < maxTurnWait; waited += time.Millisecond {
		g.mu.Unlock()
		time.Sleep(time.Millisecond)
		g.mu.Lock()
	}
	if g.inside == 0 {
		g.gcPercent = debug.SetGCPercent(-1) // waits for a collection under way
	}
	g.inside++
	g.entered++
}

func (g *gate) leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.inside--; g.inside > 0 {
		return
	}
	debug.SetGCPercent(g.gcPercent)
	if g.entered >= maxOverlap {
		debug.FreeOSMemory()
	}
	g.entered = 0
}

func (g *gate) collect() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.inside == 0 {
		debug.FreeOSMemory()
	}
}
