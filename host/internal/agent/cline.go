package agent

import (
	"path/filepath"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
)

// cline is the editor extension, which reads rules files and loads no plugin.
func cline() Agent {
	home := userFolder("", "Documents", "Cline")
	agent := instructed("cline", "Cline", home, func(s Setup) settings.Target {
		dir := s.folder(filepath.Join(home, "Rules"), ".clinerules")
		return ruleFileUnless(s, dir, dir)
	})
	agent.programs = nil
	agent.Advice += "\nIf you use Cline in the terminal, `--agent cline-cli` needs no prefix."
	return agent
}

func clineCLI() Agent {
	home := userFolder("CLINE_DIR", ".cline")
	agent := relayed("cline-cli", "Cline CLI", home, func(s Setup) []settings.Target {
		path := filepath.Join(s.folder(home, ".cline"), "plugins", "wtk.js")
		return []settings.Target{{Path: path, Edit: relayPlugin(s, "cline-cli", "common.js", "cline.js")}}
	})
	agent.programs, agent.limits = []string{"cline"}, limitOf(8_000)
	return agent
}
