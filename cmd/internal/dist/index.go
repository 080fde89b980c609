package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"
	"runtime"

	"github.com/wtk-project/wtk/abi/cases"
)

var homeVariables = []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "AppData", "LocalAppData"}

// writeIndex makes a plugin index of the bundled plugins, with its web page, and returns
// its folder. A wtk for this machine does the work, so it is what any publisher gets.
func (r release) writeIndex() (string, error) {
	folder, err := filepath.Abs(filepath.Join(r.out, "index"))
	if err != nil {
		return "", err
	}
	program, home := filepath.Join(r.scratch, "wtk-index.exe"), filepath.Join(r.scratch, "home")
	if err := buildProgram(editions[0], target{runtime.GOOS, runtime.GOARCH}, program); err != nil {
		return "", err
	}
	if err := os.Mkdir(home, 0o700); err != nil {
		return "", err
	}
	wtk := func(args ...string) (string, error) {
		// The builder's own plugins, trust and settings must have no say.
		var env []string
		for _, name := range homeVariables {
			env = append(env, name+"="+home)
		}
		return output(env, program, args...)
	}

	listed, err := wtk("plugin", "list", "--format", "json")
	if err != nil {
		return "", err
	}
	var bundled struct{ Plugins []struct{ Name string } }
	if err := json.Unmarshal([]byte(listed), &bundled); err != nil {
		return "", err
	}
	for _, plugin := range bundled.Plugins {
		if _, err := os.Stat(filepath.Join("plugins", plugin.Name, cases.Dir)); err != nil {
			log.Printf("dist: %s is left out of the index, since a plugin without cases cannot be installed",
				plugin.Name)
			continue
		}
		if _, err := wtk("plugin", "pack", plugin.Name, "-o", folder); err != nil {
			return "", err
		}
	}
	_, err = wtk("plugin", "index", folder, "--page", "--sign="+r.indexKey)
	return folder, err
}
