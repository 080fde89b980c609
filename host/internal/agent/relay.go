package agent

import (
	_ "embed" // for the plugins' source
	"strings"

	"github.com/wtk-project/wtk/host/internal/agent/settings"
)

// relaySource starts each TypeScript plugin.
//
//go:embed relay.ts
var relaySource string

// relayed is an agent whose plugin sends each finished command as OpenCode's does. That touches no permission.
func relayed(name, title, home string, targets func(Setup) []settings.Target) Agent {
	return Agent{Name: name, Title: title, programs: []string{name}, home: home, targets: targets, sample: opencodeSample, answer: opencodeAnswer(name)}
}

// relayPlugin is a plugin whose source has $HOOK for the words that start wtk.
func relayPlugin(s Setup, agent, source string) settings.File {
	return settings.File(strings.Replace(source, "$HOOK", s.hookArgv(agent, "--paired"), 1))
}
