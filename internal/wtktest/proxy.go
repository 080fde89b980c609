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

// A Proxy is a running LLM proxy.
type Proxy struct {
	URL     string
	PID     int
	Process *os.Process `json:"-"`
}

// StartProxy starts the user's proxy.
func (u *User) StartProxy() Proxy {
	u.T.Helper()
	u.Wtk("llm-proxy", "start").Want(u.T, 0, "started")
	return u.Proxy()
}

// Proxy finds the user's proxy, and ends the test if none is running.
func (u *User) Proxy() (proxy Proxy) {
	u.T.Helper()
	status := u.Wtk("llm-proxy", "status", "--json")
	err := json.Unmarshal([]byte(status.Output), &proxy)
	if err != nil || proxy.PID <= 0 {
		u.T.Fatalf("no proxy is running: %s", status.Output)
	}
	proxy.Process, err = os.FindProcess(proxy.PID)
	Check(u.T, err)
	return proxy
}
