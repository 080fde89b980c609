package pipeline

import "strings"

// anyKind names the list of rules that are tried after those of a tool's kind.
const anyKind = "any"

func kinds() []string {
	return []string{"read", "write", "edit", "shell", "search", "web", "subagent", "mcp", "other"}
}

// classify gives a tool's kind from the names that agents use, and an MCP tool's server.
func classify(tool string, mcp bool) (kind, server string) {
	if rest, ok := strings.CutPrefix(tool, "mcp__"); ok {
		server, _, _ = strings.Cut(rest, "__")
		return "mcp", server
	}
	if mcp { // Copilot joins server and tool with a hyphen, and OpenCode with an underscore
		at := strings.LastIndexByte(tool, '-')
		if at < 0 {
			at = max(strings.IndexByte(tool, '_'), 0)
		}
		return "mcp", tool[:at]
	}
	switch strings.ToLower(tool) {
	case "read", "view", "read_file", "read_many_files", "notebookread":
		return "read", ""
	case "write", "create", "write_file":
		return "write", ""
	case "edit", "multiedit", "notebookedit", "replace", "patch", "apply_patch", "str_replace_editor", "str_replace_based_edit_tool":
		return "edit", ""
	case "bash", "powershell", "shell", "shell_command", "exec", "exec_command", "write_stdin", "run_shell_command", "bashoutput",
		"read_bash", "write_bash", "local_shell":
		return "shell", ""
	case "grep", "glob", "rg", "grep_search", "search_file_content":
		return "search", ""
	case "webfetch", "websearch", "web_fetch", "web_search", "google_web_search":
		return "web", ""
	case "task", "agent", "taskoutput":
		return "subagent", ""
	}
	return "other", ""
}
