package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
)

// An instance is one run of a module, which may start before its input is known.
type instance struct {
	input chan []byte
	done  chan Result

	gate     *gate
	starting *time.Timer // runs until the guest first reads or ends
	stdin    *bytes.Reader
	stdout   cappedBuffer
	log      cappedBuffer
}

func (m *Module) start(timeout time.Duration) *instance {
	guest := &instance{
		input: make(chan []byte, 1), done: make(chan Result, 1),
		gate: m.sandbox.gate, starting: time.AfterFunc(timeout, m.sandbox.markStuck),
		stdout: cappedBuffer{limit: MaxOutput, fatal: true}, log: cappedBuffer{limit: MaxLog},
	}
	go guest.run(m.code)
	return guest
}

func (g *instance) run(c *code) {
	// wazero's defaults are the rest of the sandbox: no files or environment, a fake clock and fixed random bytes.
	settings := wazero.NewModuleConfig().WithName("").WithArgs("filter").WithStdin(g).WithStdout(&g.stdout).WithStderr(&g.log)
	memory := &linearMemory{}
	ctx := experimental.WithMemoryAllocator(context.Background(), memory)

	g.gate.enter()
	module, err := c.runtime.InstantiateModule(ctx, c.module, settings)
	g.gate.leave()
	g.starting.Stop()

	g.done <- Result{Stdout: g.stdout.data, Log: g.log.data, Fault: g.classify(err, memory.size)}
	if module != nil {
		_ = module.Close(ctx)
	}
	memory.release()
}

func (g *instance) classify(err error, memory uint64) *Fault {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errFlood):
		return &Fault{FaultFlood, fmt.Sprintf("the limit is %d MiB", MaxOutput>>20)}
	case memory > MaxMemory*3/4: // a guest is refused memory, and then fails in a way of its own
		return &Fault{FaultMemory, fmt.Sprintf("the limit is %d MiB", MaxMemory>>20)}
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	return &Fault{FaultTrap, cause}
}

// Read is the guest's stdin. The first call waits for the request.
func (g *instance) Read(into []byte) (int, error) {
	if g.stdin == nil {
		g.starting.Stop()
		g.gate.leave()
		request := <-g.input
		g.gate.enter()
		if request == nil {
			panic(io.ErrClosedPipe) // the module is being unloaded; wazero ends the guest with this error
		}
		g.stdin = bytes.NewReader(request)
	}
	return g.stdin.Read(into)
}

var errFlood = errors.New("output limit reached")

type cappedBuffer struct {
	data  []byte
	limit int
	fatal bool
}

func (b *cappedBuffer) Write(data []byte) (int, error) {
	room := b.limit - len(b.data)
	if len(data) > room && b.fatal {
		panic(errFlood) // a guest could ignore a mere error and write on
	}
	b.data = append(b.data, data[:min(len(data), room)]...)
	return len(data), nil
}
