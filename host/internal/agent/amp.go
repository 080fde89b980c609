package agent

import (
	_ "embed" // for the plugin's source
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
)

//go:embed amp.ts
var ampSource string

func amp() Agent {
	home := filepath.Join(userFolder("XDG_CONFIG_HOME", ".config"), "amp")
	return relayed("amp", "Amp", home, func(s Setup) []settings.Target {
		return []settings.Target{{Path: filepath.Join(s.folder(home, ".amp"), "plugins", "wtk.ts"), Edit: relayPlugin(s, "amp", relaySource+ampSource)}}
	})
}
