//go:build e2e

package rig

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

const insideVariable = "WTK_RIG_INSIDE"

// Main is the TestMain of a package that uses the rig. It runs the tests in
// namespaces of their own: there is no network but loopback, and no process outlives them.
func Main(m *testing.M) {
	step := raiseLoopback
	if os.Getenv(insideVariable) == "" {
		step = enterNamespaces
	}
	if err := step(); err != nil {
		fmt.Fprintln(os.Stderr, "rig: no client is run, since it cannot be isolated:", err)
		os.Exit(1)
	}
	isolated = true
	m.Run()
}

func enterNamespaces() error {
	unshare, err := exec.LookPath("unshare")
	if err != nil {
		return err
	}
	args := []string{unshare, "--net", "--pid", "--fork", "--kill-child", "--mount-proc"}
	if os.Geteuid() != 0 {
		args = append(args, "--map-root-user")
	}
	// The shell is the first process, which has to reap orphans.
	args = append(append(args, "sh", "-c", `"$@"; exit`, "sh"), os.Args...)
	// Agents' sandboxes leave /tmp writable, so homes must be elsewhere.
	if err := errors.Join(os.Setenv(insideVariable, "1"), os.Setenv("TMPDIR", "/var/tmp")); err != nil {
		return err
	}
	return syscall.Exec(unshare, args, os.Environ())
}

func raiseLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil || len(interfaces) != 1 {
		return errors.Join(err, errors.New("interfaces other than loopback are visible"))
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
