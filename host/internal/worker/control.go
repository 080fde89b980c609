package worker

import (
	"errors"
	"io"
	"time"

	"github.com/wtk-project/wtk/host/internal/self"
)

// Wake starts the resident worker if none is running, and does not wait for it.
func Wake() {
	if Off() {
		return
	}
	conn, err := dial(sockets())
	if err == nil {
		_ = conn.Close()
	} else if errors.Is(err, errNotRunning) {
		_ = self.Detached("worker", "start").Start()
	}
}

// Start returns once a resident worker is running.
func Start() error {
	conn, err := dialOrStart()
	if err != nil {
		return err
	}
	return conn.Close()
}

// Inspect describes the resident worker, or gives nil if none is running.
func Inspect() (*Status, error) { return ask(opStatus) }

// Stop ends the resident worker once its requests are answered. It gives the
// worker's last status, or nil if none was running.
func Stop() (*Status, error) { return ask(opStatus, opStop) }

func ask(ops ...string) (*Status, error) {
	conn, err := dial(sockets())
	if errors.Is(err, errNotRunning) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close() }()
	_ = conn.SetDeadline(time.Now().Add(loadLimit))
	for _, op := range ops {
		if err := send(conn, message{Op: op}); err != nil {
			return nil, err
		}
	}
	var status *Status
	for {
		m, err := receive(conn)
		if m.Status != nil {
			status = m.Status
		}
		// A stopped worker has exited when the connection ends.
		if status != nil && (len(ops) == 1 || errors.Is(err, io.EOF)) {
			return status, nil
		} else if err != nil {
			return nil, err
		}
	}
}
