package agent

import (
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
)

func amp() Agent {
	home := userConfigFolder("amp")
	return relayed("amp", "Amp", home, func(s Setup) []settings.Target {
		path := filepath.Join(s.folder(home, ".amp"), "plugins", "wtk.ts")
		return []settings.Target{{Path: path, Edit: relayPlugin(s, "amp", "common.js", "amp.ts")}}
	})
}
