package main

import (
	"net"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

func TestMisbehavingPluginYieldsTheRawOutput(t *testing.T) {
	for filter, fault := range map[string]string{
		"spin": "ran out of time", "sleep": "ran out of time", "trap": "trapped", "hog": "ran out of memory", "flood": "wrote too much",
		"garbage": "answered garbage", "silent": "answered garbage", "error": "reported an error", "blank": "blanked a failed run", "grow": "",
	} {
		t.Run(filter, func(t *testing.T) {
			t.Parallel()
			u := wtktest.NewUser(t)
			placeRogue(u, "1.0.0", filter)
			if fault == "ran out of time" {
				configure(u, "[sandbox]\ntimeout_ms = 300")
			}
			u.Replay("tool", numbered(40), 7)
			u.Wtk("tool").Is(t, 7, numbered(40))
			if report := u.Wtk("gain", "--failures").Want(t, 0, fault); strings.Contains(report.Output, "tool's output") {
				t.Errorf("the history quotes the output:\n%s", report.Output)
			}
		})
	}
}

func TestUnsoundModuleYieldsTheRawOutput(t *testing.T) {
	const header = "\x00asm\x01\x00\x00\x00"
	const oneFunction, exportStart = "\x01\x04\x01\x60\x00\x00\x03\x02\x01\x00", "\x07\x0a\x01\x06_start\x00\x00"
	for name, module := range map[string]string{
		"not Wasm":       "#!/bin/sh\n",
		"no _start":      header,
		"foreign import": header + "\x01\x04\x01\x60\x00\x00\x02\x0c\x01\x03env\x04exec\x00\x00",
		"4 GiB memory":   header + oneFunction + "\x05\x05\x01\x00\x80\x80\x04" + exportStart + "\x0a\x04\x01\x02\x00\x0b",
		// (loop (br 0)), before stdin is ever read
		"spins at start": header + oneFunction + exportStart + "\x0a\x09\x01\x07\x00\x03\x40\x0c\x00\x0b\x0b",
		// (call 0)
		"endless recursion": header + oneFunction + exportStart + "\x0a\x06\x01\x04\x00\x10\x00\x0b",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := wtktest.NewUser(t)
			configure(u, "[sandbox]\ntimeout_ms = 300")
			placeModule(u, "1.0.0", "any", []byte(module))
			u.Replay("tool", numbered(40), 3)
			u.Wtk("tool").Is(t, 3, numbered(40))
			u.Wtk("gain", "--failures").Want(t, 0, "rogue")
		})
	}
}

func TestTamperedModuleIsNotRun(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	module, _ := rogueModule()
	// An appended custom section leaves the module valid.
	u.Write(filepath.Join(placeRogue(u, "1.0.0", "first-line"), "filter.wasm"), string(module)+"\x00\x02\x01x")
	u.Replay("tool", numbered(40), 0)
	u.Wtk("tool").Is(t, 0, numbered(40))
}

func TestPluginReachesNothing(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	placeRogue(u, "1.0.0", "reach")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	wtktest.Check(t, err)
	defer func() { _ = listener.Close() }()
	secret := u.Write("secret", "key")
	u.Replay("tool", numbered(40), 5)

	u.Wtk("tool", secret, listener.Addr().String()).Is(t, 5, numbered(40))
	if exists(secret+".written") || strings.Contains(u.Wtk("gain", "--failures").Output, "rogue") {
		t.Error("the plugin wrote a file, or did not run to its end")
	}
}

func TestPluginHasNoClockOrRandomness(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	placeRogue(u, "1.0.0", "entropy")
	u.Replay("tool", numbered(40), 0)
	first := u.Wtk("tool").Want(t, 0, "hidden by rogue")
	u.Wtk("tool").Is(t, 0, first.Output)
}

func TestEveryChangeByAnInstalledPluginIsMarked(t *testing.T) {
	for filter, kept := range map[string]string{"first-line": "line 1 of the tool's output\n", "forge": "x\n"} {
		t.Run(filter, func(t *testing.T) {
			t.Parallel()
			u := wtktest.NewUser(t)
			placeRogue(u, "1.0.0", filter)
			u.Replay("tool", numbered(40), 1)
			got := u.Wtk("tool")
			got.Is(t, 1, kept+"[wtk: 39 lines hidden by rogue; wtk recall "+got.RecallID()+"]\n")
			u.Wtk("recall", got.RecallID(), "--full").Is(t, 0, numbered(40))
		})
	}
}
