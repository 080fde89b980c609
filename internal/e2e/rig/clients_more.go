//go:build e2e

package rig

import (
	"encoding/json"
	"path/filepath"
)

// The clients in this file are installed by `make e2e-more`.
const moreClients = "more-clients"

// Kilo is the Kilo Code CLI, which is built on OpenCode.
var Kilo = Client{
	Name: "kilo", folder: moreClients, shell: described("bash"),
	settings: ".config/kilo/kilo.json", decode: json.Unmarshal, encode: encodeJSON,
	start: func(s *Session) (args, env []string) { return startOpenCode(s, "KILO") },
}

// Pi has no permission rules.
var Pi = Client{
	Name: "pi", folder: moreClients, shell: plain("bash"),
	settings: ".pi/agent/settings.json", decode: json.Unmarshal, encode: encodeJSON,
	start: func(s *Session) (args, env []string) {
		provider := Map{"baseUrl": s.URL + "/v1", "api": "openai-completions", "apiKey": "dummy", "models": []Map{{"id": "m"}}}
		s.Write(filepath.Join(s.Home, ".pi", "agent", "models.json"), asJSON(Map{"providers": Map{"mock": provider}}))
		return []string{"--provider", "mock", "--model", "m", "-p", "go"}, []string{"PI_OFFLINE=1"}
	},
}

// Qwen is Qwen Code. It refuses what it would ask about.
var Qwen = Client{
	Name: "qwen", folder: moreClients,
	shell:    func(line string) Call { return described("run_shell_command")(line).With("is_background", false) },
	settings: ".qwen/settings.json", decode: json.Unmarshal, encode: encodeJSON,
	base: Map{
		"security": Map{"auth": Map{"selectedType": "openai"}}, "general": Map{"enableAutoUpdate": false},
		"privacy": Map{"usageStatisticsEnabled": false},
		"memory":  Map{"enableManagedAutoMemory": false, "enableManagedAutoDream": false},
	},
	start: func(s *Session) (args, env []string) {
		return []string{"-p", "go"}, []string{"OPENAI_BASE_URL=" + s.URL + "/v1", "OPENAI_API_KEY=dummy", "OPENAI_MODEL=m"}
	},
}

// Cline is the Cline CLI. It approves every command.
var Cline = Client{
	Name: "cline", agent: "cline-cli", folder: moreClients, program: "cline/bin/cline",
	shell: func(line string) Call { return Call{Tool: "run_commands", Args: Map{"commands": []string{line}}} },
	start: func(s *Session) (args, env []string) {
		auth := []string{"auth", "--provider", "openai-compatible", "--apikey", "dummy", "--modelid", "m", "--baseurl", s.URL + "/v1"}
		s.Run(s.Command(filepath.Join(s.Bin, "cline"), auth...)).Want(s.T, 0)
		return []string{"--act", "go on"}, []string{"CLINE_NO_AUTO_UPDATE=1"}
	},
}

// Droid runs with a model of the user's own, in its mode for a machine with no network.
var Droid = Client{
	Name: "droid", folder: moreClients,
	shell: func(line string) Call {
		return Call{Tool: "Execute", Args: Map{"command": line, "summary": "Take the next step", "riskLevel": "medium", "riskLevelReason": "a step"}}
	},
	settings: ".factory/settings.json", decode: json.Unmarshal, encode: encodeJSON,
	start: func(s *Session) (args, env []string) {
		s.Configure(Map{"customModels": []Map{{
			"model": "m", "displayName": "mock", "baseUrl": s.URL + "/v1", "apiKey": "dummy", "provider": "generic-chat-completion-api",
		}}})
		return []string{"exec", "--model", "custom:mock-0", "go"}, []string{
			"FACTORY_AIRGAP_ENABLED=true", "FACTORY_DROID_AUTO_UPDATE_ENABLED=false", "FACTORY_DISABLE_KEYRING=true",
		}
	},
}

// OpenClaw runs one turn without its gateway, and approves every command.
var OpenClaw = Client{
	Name: "openclaw", folder: moreClients,
	shell:    func(line string) Call { return plain("exec")(line).With("yieldMs", 100_000) },
	settings: ".openclaw/openclaw.json", decode: json.Unmarshal, encode: encodeJSON,
	start: func(s *Session) (args, env []string) {
		model := Map{"id": "m", "name": "m", "contextWindow": 200_000, "maxTokens": 8000}
		provider := Map{"baseUrl": s.URL + "/v1", "apiKey": "dummy", "api": "openai-completions", "models": []Map{model}}
		s.Configure(Map{"models": Map{"providers": Map{"mock": provider}}})
		defaults := Map{"model": Map{"primary": "mock/m"}, "workspace": s.Project, "skipBootstrap": true}
		s.Configure(Map{"agents": Map{"defaults": defaults}})
		return []string{"agent", "--local", "--session-id", "test", "--message", "go"}, nil
	},
}

func plain(tool string) func(string) Call {
	return func(line string) Call { return Call{Tool: tool, Args: Map{"command": line}} }
}
