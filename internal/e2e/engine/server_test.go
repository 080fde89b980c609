//go:build e2e

package engine

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/wtk-project/wtk/internal/e2e/rig"
)

// serveFlag makes the test binary an MCP server, whose one tool gives the JSON in the file
// that follows: as it is, or indented.
const serveFlag = "-serve-mcp"

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == serveFlag {
		serve(os.Args[2])
		return
	}
	rig.Main(m)
}

func serve(path string) {
	text, _ := os.ReadFile(path)
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var request struct {
			ID     json.RawMessage
			Method string
			Params struct {
				ProtocolVersion string
				Arguments       struct{ Indented bool }
			}
		}
		if requests.Decode(&request) != nil {
			return
		}
		reply := rig.Map{"jsonrpc": "2.0", "id": request.ID}
		switch request.Method {
		case "initialize":
			reply["result"] = rig.Map{
				"protocolVersion": request.Params.ProtocolVersion, "capabilities": rig.Map{"tools": rig.Map{}},
				"serverInfo": rig.Map{"name": "tracker", "version": "1"},
			}
		case "tools/list":
			tool := rig.Map{"name": "issues", "description": "List the issues", "inputSchema": rig.Map{"type": "object", "properties": rig.Map{"indented": rig.Map{"type": "boolean"}}}}
			reply["result"] = rig.Map{"tools": []any{tool}}
		case "tools/call":
			shown := bytes.NewBuffer(text)
			if request.Params.Arguments.Indented {
				shown = new(bytes.Buffer)
				_ = json.Indent(shown, text, "", "  ")
			}
			reply["result"] = rig.Map{"content": []any{rig.Map{"type": "text", "text": shown.String()}}}
		default:
			reply["error"] = rig.Map{"code": -32601, "message": "no such method"}
		}
		if request.ID != nil && replies.Encode(reply) != nil {
			return
		}
	}
}
