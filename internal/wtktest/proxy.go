package wtktest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// ProxyTo configures the user's proxy with upstream for every provider, so that
// no default is ever contacted. The proxy is stopped when the test ends.
func (u *User) ProxyTo(upstream string, port int) (configFile string) {
	u.T.Helper()
	folder := ".config"
	if runtime.GOOS == "darwin" {
		folder = filepath.Join("Library", "Application Support")
	}
	u.T.Cleanup(func() { _ = u.Command("wtk", "llm-proxy", "stop").Run() })
	return u.Write(filepath.Join(u.Home, folder, "wtk", "config.toml"), fmt.Sprintf(
		"[proxy]\nport = %d\nanthropic_upstream = %q\nopenai_upstream = %[2]q\ngemini_upstream = %[2]q\n", port, upstream))
}

// StartProxy starts the user's proxy, and gives its URL and its process.
func (u *User) StartProxy(flags ...string) (url string, process *os.Process) {
	u.T.Helper()
	u.Wtk(append([]string{"llm-proxy", "start"}, flags...)...).Want(u.T, 0, "started")
	var status struct {
		URL string
		PID int
	}
	Check(u.T, json.Unmarshal([]byte(u.Wtk("llm-proxy", "status", "--json").Output), &status))
	process, err := os.FindProcess(status.PID)
	Check(u.T, err)
	return status.URL, process
}
