package agent

import (
	_ "embed" // for the plugin's source
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
)

//go:embed pi.ts
var piSource string

func pi() Agent {
	home := userFolder("PI_CODING_AGENT_DIR", ".pi", "agent")
	return relayed("pi", "Pi", home, func(s Setup) []settings.Target {
		dir := filepath.Join(s.folder(home, ".pi"), "extensions")
		return []settings.Target{
			{Path: filepath.Join(dir, "wtk.ts"), Edit: relayPlugin(s, "pi", relaySource+piSource)},
			{Path: filepath.Join(dir, "rtk.ts"), Edit: settings.RTKFile{}},
		}
	})
}
