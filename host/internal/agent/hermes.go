package agent

import (
	"os"
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
)

const hermesManifest = "# " + settings.Mark + `
name: wtk
version: "1.0"
description: Condenses shell output
provides_hooks:
  - transform_tool_result
`

func hermes() Agent {
	home := userFolder("HERMES_HOME", ".hermes")
	agent := relayed("hermes", "Hermes", home, func(s Setup) []settings.Target {
		dir := filepath.Join(s.folder(home, ".hermes"), "plugins", "wtk")
		targets := []settings.Target{
			{Path: filepath.Join(dir, "__init__.py"), Edit: relayPlugin(s, "hermes", "hermes.py")},
			{Path: filepath.Join(dir, "plugin.yaml"), Edit: settings.File(hermesManifest)},
		}
		if s.Global {
			enabled := settings.YAMLItem{At: []string{"plugins", "enabled"}, Text: "- wtk\n"}
			targets = append(targets, settings.Target{Path: filepath.Join(home, "config.yaml"), Edit: enabled})
		}
		return targets
	})
	agent.AsksTrust, agent.obstacles = true, hermesObstacles
	return agent
}

func hermesObstacles(s Setup) []string {
	if s.Global || os.Getenv("HERMES_ENABLE_PROJECT_PLUGINS") != "" {
		return nil
	}
	return []string{"Hermes skips a project's plugins; " +
		"set HERMES_ENABLE_PROJECT_PLUGINS=true and run `hermes plugins enable wtk`"}
}
