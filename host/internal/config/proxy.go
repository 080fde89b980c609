package config

// Proxy configures where the LLM proxy listens and sends. A wrong value is not
// replaced by its default, which would send credentials to the wrong place:
// the proxy refuses to start.
type Proxy struct {
	Port              int    `toml:"port" json:"port" comment:"On 127.0.0.1."`
	AnthropicUpstream string `toml:"anthropic_upstream" json:"anthropic_upstream"`
	OpenAIUpstream    string `toml:"openai_upstream" json:"openai_upstream"`
	GeminiUpstream    string `toml:"gemini_upstream" json:"gemini_upstream"`
}

func defaultProxy() Proxy {
	return Proxy{
		Port:              8765,
		AnthropicUpstream: "https://api.anthropic.com",
		OpenAIUpstream:    "https://api.openai.com",
		GeminiUpstream:    "https://generativelanguage.googleapis.com",
	}
}
