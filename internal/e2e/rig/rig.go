//go:build e2e

// Package rig drives the agents' real clients against a scripted model: offline,
// in a scratch home, with an empty environment and a dummy key. `make e2e` installs the clients.
//
//	func TestMain(m *testing.M) { rig.Main(m) }
//
//	s := rig.New(t, rig.Claude)
//	s.Init("-g")
//	results := s.Play(s.Shell("git status"), rig.Call{Tool: "Read", Args: rig.Map{"file_path": path}})
package rig

import (
	"cmp"
	"encoding/json"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/wtk-project/wtk/internal/wtktest"
)

// clientTimeout only ends a client that hangs. Some take minutes to start on a loaded machine.
const clientTimeout = 8 * time.Minute

var isolated bool

// A Map is a JSON object.
type Map = map[string]any

// A Session is a user with one agent's client and a git repository.
type Session struct {
	*wtktest.User
	Client Client
	Model  *Model
	// URL is where the client finds its model. Change it before Play to put a proxy between.
	URL string
	// Args are added to the client's command line.
	Args []string
	// Launcher is put before the client's command line, in place of its program.
	Launcher []string
	// Log is what the client printed last.
	Log string
}

// New makes a session and writes the settings that let the client run offline.
func New(t testing.TB, client Client) *Session {
	t.Helper()
	if !isolated {
		t.Fatal("the package's TestMain must call rig.Main")
	}
	s := &Session{User: wtktest.NewUser(t).Resident(), Client: client, Model: &Model{}}
	server := httptest.NewServer(s.Model)
	t.Cleanup(server.Close)
	s.URL = server.URL
	modules := filepath.Join(wtktest.Root(), ".tools", cmp.Or(client.folder, "clients"), "node_modules")
	installed := filepath.Join(modules, cmp.Or(client.program, ".bin/"+client.Name))
	if _, err := os.Stat(installed); err != nil {
		t.Fatalf("%v; run make e2e or make e2e-more", err)
	}
	wtktest.Check(t, os.Symlink(installed, filepath.Join(s.Bin, client.Name)))
	s.Env = append(s.Env, "TERM=dumb", "DO_NOT_TRACK=1", "SHELL=/bin/bash")
	s.Bash("git init -q -b main .").Want(t, 0)
	if client.base != nil {
		s.Configure(client.base)
	}
	return s
}

// Init runs the real `wtk init --auto-patch` for the session's agent.
func (s *Session) Init(args ...string) wtktest.Result {
	s.T.Helper()
	agent := cmp.Or(s.Client.agent, s.Client.Name)
	return s.Wtk(append([]string{"init", "--auto-patch", "--agent", agent}, args...)...).Want(s.T, 0)
}

// Shell is the call of the client's shell tool with a line.
func (s *Session) Shell(line string) Call { return s.Client.shell(line) }

// Configure merges values into the user's settings of the client.
func (s *Session) Configure(values Map) {
	s.T.Helper()
	path, settings := filepath.Join(s.Home, s.Client.settings), Map{}
	if old, err := os.ReadFile(path); err == nil {
		wtktest.Check(s.T, s.Client.decode(old, &settings))
	}
	data, err := s.Client.encode(merge(settings, values))
	wtktest.Check(s.T, err)
	s.Write(path, string(data))
}

func merge(base, over Map) Map {
	for key, value := range over {
		inner, isMap := value.(Map)
		if old, wasMap := base[key].(Map); isMap && wasMap {
			value = merge(old, inner)
		}
		base[key] = value
	}
	return base
}

// Play runs the client once. The model makes the calls in turn; the results are what it received for each.
func (s *Session) Play(calls ...Call) []Result {
	s.T.Helper()
	s.Model.script(calls)
	args, env := s.Client.start(s)
	program := s.Launcher
	if program == nil {
		program = []string{filepath.Join(s.Bin, s.Client.Name)}
	}
	command := s.Command(program[0], slices.Concat(program[1:], args, s.Args)...)
	command.Env, command.WaitDelay = slices.Concat(s.Env, env), time.Second
	log, err := os.Create(filepath.Join(s.Temp, "client.log"))
	wtktest.Check(s.T, err)
	command.Stdout, command.Stderr = log, log
	wtktest.Check(s.T, command.Start())
	timer := time.AfterFunc(clientTimeout, func() { _ = command.Process.Kill() })
	err = command.Wait()
	timer.Stop()
	wtktest.Check(s.T, log.Close())
	printed, _ := os.ReadFile(log.Name())
	s.Log = string(printed)
	results := s.Model.received()
	if err != nil || len(results) != len(calls) {
		s.T.Fatalf("%s: %v, with %d results for %d calls:\n%s", s.Client.Name, err, len(results), len(calls), s.Log[max(0, len(s.Log)-3000):])
	}
	return results
}

func encodeJSON(value any) ([]byte, error) { return json.MarshalIndent(value, "", "  ") }
