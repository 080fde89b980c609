package agent

import (
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
)

const openclawManifest = `{
  "id": "wtk",
  "name": "wtk",
  "description": "Condenses shell output. ` + settings.Mark + `.",
  "activation": { "onStartup": true },
  "contracts": { "agentToolResultMiddleware": ["openclaw"] },
  "configSchema": { "type": "object", "additionalProperties": false }
}
`

func openclaw() Agent {
	home := userFolder("OPENCLAW_STATE_DIR", ".openclaw")
	agent := relayed("openclaw", "OpenClaw", home, func(s Setup) []settings.Target {
		dir := filepath.Join(s.folder(home, ".openclaw"), "extensions", "wtk")
		return []settings.Target{
			{Path: filepath.Join(dir, "index.ts"), Edit: relayPlugin(s, "openclaw", "common.js", "openclaw.ts")},
			{Path: filepath.Join(dir, "openclaw.plugin.json"), Edit: settings.File(openclawManifest)},
		}
	})
	agent.limits = limitOf(64_000)
	agent.Advice = "OpenClaw lets a plugin change results only once you enable it: run `openclaw plugins enable wtk`."
	return agent
}
