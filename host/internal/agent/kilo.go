package agent

import (
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
)

// kilo has OpenCode's plugin API.
func kilo() Agent {
	home := filepath.Join(userFolder("XDG_CONFIG_HOME", ".config"), "kilo")
	return relayed("kilo", "Kilo Code", home, func(s Setup) []settings.Target {
		return []settings.Target{{Path: filepath.Join(s.folder(home, ".kilo"), "plugin", "wtk.js"), Edit: opencodePlugin(s, "kilo")}}
	})
}
