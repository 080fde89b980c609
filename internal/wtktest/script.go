package wtktest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Scripts runs each testscript archive in dir as a new user. Beside the usual
// commands it offers `status N PROGRAM ARG...`, an exec that expects status N.
// $ROOT is the repository, and $STUBS the first folder on PATH. The
// condition [engine] holds if the wtk under test bundles the engine.
func Scripts(t *testing.T, dir string) {
	Binary(t)
	testscript.Run(t, testscript.Params{
		Dir:           dir,
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			root, err := os.MkdirTemp("", "wtk")
			if err != nil {
				return err
			}
			env.Defer(func() { _ = os.RemoveAll(root) })
			user := newUser(t, root, env.WorkDir)
			env.Vars = append(env.Vars, append(user.Env, "ROOT="+Root(), "STUBS="+user.Bin, "WTK="+filepath.Join(user.Bin, "wtk"))...)
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "engine" {
				return false, errors.New("unknown condition " + name)
			}
			return hasEngine(t), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus},
	})
}

func expectStatus(script *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		script.Fatalf("usage: status N PROGRAM ARG...")
	}
	status := 0
	err := script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		script.Fatalf("status %d, want %s", status, args[0])
	}
}
