package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
	"github.com/wtk-project/wtk/host/internal/hook/shell"
)

// SampleLine is the shell line in the event that Probe sends. It is never run.
const SampleLine = "go vet ./..."

const probeTimeout = 10 * time.Second

// ErrNotRewritten says that a hook ran, but left SampleLine alone.
var ErrNotRewritten = errors.New("the hook runs but left `" + SampleLine + "` alone")

// Probe sends a sample event through a registered hook command, as the agent
// would from dir, and fails unless the reply rewrites it.
func (a Agent) Probe(command, dir string) error {
	if a.sample == nil {
		return nil
	}
	event, err := json.Marshal(a.sample(SampleLine, dir))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	var stderr bytes.Buffer
	command = strings.TrimSuffix(command, settings.Guard)
	argv := []string{"sh", "-c", command}
	if words, err := shell.Words(command); err == nil && runtime.GOOS == "windows" { // sh is seldom on PATH there
		argv = words
	}
	hook := exec.CommandContext(ctx, argv[0], argv[1:]...)
	hook.Dir, hook.Env = dir, append(os.Environ(), "WTK_WORKER=off")
	hook.Stdin, hook.Stderr, hook.WaitDelay = bytes.NewReader(event), &stderr, time.Second
	reply, err := hook.Output()
	if err != nil {
		return fmt.Errorf("the hook does not run: %w: %s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	if !json.Valid(reply) || !bytes.Contains(reply, []byte(" "+SampleLine)) {
		return ErrNotRewritten
	}
	return nil
}
