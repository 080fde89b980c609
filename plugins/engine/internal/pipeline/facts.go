package pipeline

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/wtk-project/wtk/plugins/engine/internal/method"
	"github.com/wtk-project/wtk/sdk"
	"github.com/wtk-project/wtk/sdk/jsonscan"
)

// The sites at which a result is met.
const (
	AfterTool = "after_tool"
	Proxy     = "proxy"
)

// A Result is a tool's text and the call that gave it.
type Result struct {
	Site, Agent, Tool string
	Input             string // JSON
	MCP, Failed       bool
	Text              string
}

const factNames = "agent, tool, kind, server, command, is_rtk_command, file_path, basename, extension, whole_file, url, " +
	"verbatim, failed, format, bytes, lines, tokens, input.KEY, input_missing"

// factKind gives the type of a fact's values; Invalid for an argument, which has any.
func factKind(name string) (kind unstable.Kind, known bool) {
	switch name {
	case "bytes", "lines", "tokens":
		return unstable.Integer, true
	case "is_rtk_command", "whole_file", "verbatim", "failed":
		return unstable.Bool, true
	}
	if strings.HasPrefix(name, "input.") {
		return unstable.Invalid, true
	}
	return unstable.String, slices.Contains(strings.Split(factNames, ", "), name)
}

// facts is what conditions are tested against. A fact that the call lacks has no value.
type facts struct {
	Result
	input  jsonscan.Value
	values map[string]string
}

func factsOf(r Result) *facts {
	f := &facts{Result: r}
	f.input, _ = jsonscan.Parse(r.Input)
	kind, server := classify(r.Tool, r.MCP)
	file := f.argument("file_path", "filePath", "absolute_path", "path", "file", "filename")
	f.values = map[string]string{
		"agent": r.Agent, "tool": r.Tool, "kind": kind, "server": server, "file_path": file,
		"command": f.argument("command", "cmd"), "url": f.argument("url", "uri"),
		"failed": strconv.FormatBool(r.Failed), "bytes": strconv.Itoa(len(r.Text)), "tokens": strconv.Itoa((len(r.Text) + 3) / 4),
		"lines": strconv.Itoa(strings.Count(strings.TrimSuffix(r.Text, "\n"), "\n") + 1),
	}
	if file != "" {
		base := file[strings.LastIndexAny(file, `/\`)+1:]
		f.values["basename"], f.values["extension"] = base, strings.ToLower(strings.TrimPrefix(path.Ext(base), "."))
	}
	ranged := f.argument("offset", "limit", "view_range", "start_line", "end_line", "head", "tail") != ""
	f.values["whole_file"] = strconv.FormatBool(kind == "read" && !ranged)
	f.values["is_rtk_command"] = strconv.FormatBool(slices.ContainsFunc(strings.Fields(f.values["command"]), isOwnProgram))
	f.values["verbatim"] = strconv.FormatBool(f.verbatim())
	return f
}

func isOwnProgram(word string) bool {
	return slices.Contains([]string{"wtk", "wtk-oss", "rtk"}, path.Base(word))
}

// argument gives the first of these that the call has. A list of words becomes a line.
func (f *facts) argument(keys ...string) string {
	for _, key := range keys {
		switch v := f.input.Get(key); v.Kind {
		case jsonscan.Missing, jsonscan.Null:
		case jsonscan.Array:
			words := make([]string, len(v.Items))
			for i, item := range v.Items {
				words[i] = item.Text()
			}
			return strings.Join(words, " ")
		default:
			return v.Text()
		}
	}
	return ""
}

func (f *facts) get(name string) (string, bool) {
	if keys, ok := strings.CutPrefix(name, "input."); ok {
		v := f.input.Get(strings.Split(keys, ".")...)
		return v.Text(), v.Kind != jsonscan.Missing && v.Kind != jsonscan.Null
	}
	if name == "format" && f.values[name] == "" { // the one fact that takes a pass over the text
		f.values[name] = f.format()
	}
	return f.values[name], f.values[name] != ""
}

// verbatim reports whether the call asks for a file's text, a command's output
// or a page's source, whose very bytes may matter.
func (f *facts) verbatim() bool {
	tool, address := strings.ToLower(f.Tool), strings.ToLower(f.values["url"])
	if at := strings.LastIndex(tool, "__"); at >= 0 {
		tool = tool[at:]
	}
	address, _, _ = strings.Cut(address, "?")
	readsFile := strings.Contains(tool, "file") && sdk.Contains(tool, "read", "content", "view", "download", "raw") && !strings.Contains(tool, "profile")
	return f.values["kind"] == "read" || readsFile || f.values["command"] != "" || f.values["extension"] != "" ||
		sdk.Contains(tool, "html", "page_source") || f.argument("raw") == "true" || slices.Contains([]string{"html", "raw", "json"}, f.argument("format")) ||
		sdk.Contains(address, "://raw.", "/raw/") || strings.HasPrefix(address, "file:")
}

func formats() []string {
	return []string{"json", "web", "matches", "paths", "lockfile", "term", "base64", "text"}
}

func (f *facts) format() string {
	switch kind := f.values["kind"]; {
	case kind == "read" && method.IsLockfile(f.values["basename"]):
		return "lockfile"
	case kind == "search" && !f.asksForLines() && method.IsPaths(f.Text):
		return "paths"
	case kind == "search":
		return "matches"
	case method.IsJSON(f.Text):
		return "json"
	case method.PageStart(f.Text) >= 0:
		return "web"
	case strings.Contains(f.Text, "\x1b") || strings.Count(f.Text, "\r") > strings.Count(f.Text, "\r\n"):
		return "term"
	case method.HasBlob(f.Text):
		return "base64"
	}
	return "text"
}

func (f *facts) asksForLines() bool { return f.argument("output_mode") == "content" }

// TextOf gives a result in the form that methods take.
func TextOf(r Result) method.Text {
	f := factsOf(r)
	return method.Text{Body: r.Text, File: f.values["basename"], Lines: f.asksForLines()}
}
