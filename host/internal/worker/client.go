package worker

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/host/internal/catalog"
	"github.com/wtk-project/wtk/host/internal/sandbox"
	"github.com/wtk-project/wtk/host/internal/self"
)

const (
	helloLimit = 3 * time.Second
	loadLimit  = 60 * time.Second // a first compile on a busy machine
	// replyGrace is how long past a run's limit a worker may take to say so.
	replyGrace = 3 * time.Second
)

// The kinds of sandbox.Fault that a client adds.
const (
	FaultGarbage = "answered garbage"
	FaultWorker  = "worker failed"
)

// A Client sends requests to a worker, one at a time. It starts none until it
// has something to ask.
type Client struct {
	Timeout time.Duration // of one request
	OneShot bool          // do not use the resident worker

	mu   sync.Mutex
	link *link
}

// An Answer is a filter's reply and diagnostics, or the reason for no reply.
type Answer struct {
	Reply abi.Reply
	Log   []byte
	Fault *sandbox.Fault
}

// Warm has the module loaded, and does not wait for that.
func (c *Client) Warm(module catalog.Ref) {
	c.mu.Lock()
	go func() {
		defer c.mu.Unlock()
		if c.connect(c.resident()) == nil {
			_ = send(c.link, message{Op: opWarm, Module: &module, Timeout: c.Timeout})
		}
	}()
}

func (c *Client) resident() bool { return !c.OneShot && !Off() }

// Call runs one request in a fresh instance of the module.
func (c *Client) Call(module catalog.Ref, request abi.Request) Answer {
	if len(request.Body) > sandbox.MaxInput {
		return Answer{Fault: &sandbox.Fault{Kind: sandbox.FaultInput, Detail: fmt.Sprintf("the limit is %d MiB", sandbox.MaxInput>>20)}}
	}
	var frame parts
	_, _ = request.WriteTo(&frame)
	c.mu.Lock()
	defer c.mu.Unlock()
	result, err := c.exchange(module, frame, c.resident())
	if err != nil && c.resident() {
		// The resident worker has gone, most likely for another request's sake.
		c.hangUp()
		result, err = c.exchange(module, frame, false)
	}
	if err != nil || result.Fault != nil && result.Fault.Kind == sandbox.FaultTimeout {
		c.hangUp()
	}
	if err != nil {
		return Answer{Fault: &sandbox.Fault{Kind: FaultWorker, Detail: err.Error()}}
	}
	answer := Answer{Log: result.Log, Fault: result.Fault}
	if answer.Fault == nil {
		if answer.Reply, err = abi.ParseReply(result.payload); err != nil {
			answer.Fault = &sandbox.Fault{Kind: FaultGarbage, Detail: err.Error()}
		}
	}
	return answer
}

// Close hangs up, and kills a one-shot worker. It does not wait for a worker
// that is still starting, which will see this process end.
func (c *Client) Close() {
	if c.mu.TryLock() {
		defer c.mu.Unlock()
		c.hangUp()
	}
}

func (c *Client) hangUp() {
	if c.link != nil {
		c.link.cut()
		c.link = nil
	}
}

func (c *Client) exchange(module catalog.Ref, frame parts, resident bool) (message, error) {
	if err := c.connect(resident); err != nil {
		return message{}, err
	}
	l := c.link
	deadline := time.AfterFunc(loadLimit, l.cut)
	defer deadline.Stop()
	if !l.greeted {
		if l.socket != "" {
			deadline.Reset(helloLimit)
		}
		if _, err := receive(l); err != nil {
			if !deadline.Stop() && l.socket != "" {
				_ = os.Remove(l.socket) // it is wedged; make way for another
			}
			return message{}, err
		}
		l.greeted = true
		deadline.Reset(loadLimit)
	}
	if err := send(l, message{Op: opRun, Module: &module, Timeout: c.Timeout}, frame...); err != nil {
		return message{}, err
	}
	if loaded, err := receive(l); err != nil || loaded.Fault != nil {
		return loaded, err
	}
	// The run may first have to wait for a turn behind others that use all their time.
	deadline.Reset(2*c.Timeout + replyGrace)
	return receive(l)
}

// A link is a connection to the resident worker, or the pipes of a one-shot one.
type link struct {
	io.Reader
	io.Writer
	cut     func() // ends any read or write
	socket  string // "" for a one-shot worker
	greeted bool
}

func (c *Client) connect(resident bool) (err error) {
	if c.link != nil {
		return nil
	}
	if resident {
		if conn, err := dialOrStart(); err == nil {
			c.link = residentLink(conn)
			return nil
		}
	}
	c.link, err = oneShotLink(self.Detached("worker", "once"))
	return err
}

func residentLink(conn net.Conn) *link {
	return &link{Reader: conn, Writer: conn, socket: conn.RemoteAddr().String(), cut: func() { _ = conn.Close() }}
}

func oneShotLink(child *exec.Cmd) (*link, error) {
	requests, stdinErr := child.StdinPipe()
	replies, stdoutErr := child.StdoutPipe()
	if err := errors.Join(stdinErr, stdoutErr); err != nil {
		return nil, err
	}
	if err := child.Start(); err != nil {
		return nil, err
	}
	kill := func() {
		_ = child.Process.Kill()
		go func() { _ = child.Wait() }()
	}
	return &link{Reader: replies, Writer: requests, cut: sync.OnceFunc(kill)}, nil
}
