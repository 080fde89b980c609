package agent

import (
	"encoding/json"
	"strings"

	"github.com/wtk-project/wtk/host/internal/condense/engine"
	"github.com/wtk-project/wtk/host/internal/hook"
)

// maxBlocks is how many blocks of one result are taken through the engine one by one.
const maxBlocks = 16

// A toolCall is a finished call of a tool other than the shell.
type toolCall struct {
	host hook.Host
	engine.Result
}

func (c toolCall) text(text string) (string, bool) {
	c.Text = text
	return c.host.Result(c.Result)
}

// field returns a copy of o with the text under key condensed, or nil.
func (c toolCall) field(o object, key string) map[string]any {
	if shown, changed := c.text(o.text(key)); changed {
		return o.with(key, shown)
	}
	return nil
}

// blocks condenses the content of an MCP result, or returns nil. Some servers
// send a block for each record, so a result that is all text is first tried whole.
func (c toolCall) blocks(content json.RawMessage) []any {
	var blocks []object
	if json.Unmarshal(content, &blocks) != nil {
		return nil
	}
	var texts []string
	for _, block := range blocks {
		if block.text("type") == "text" && len(block) == 2 { // merging would lose another member, such as an audience
			texts = append(texts, block.text("text"))
		}
	}
	if len(blocks) > 1 && len(texts) == len(blocks) {
		if shown, changed := c.text(strings.Join(texts, "\n\n")); changed {
			return []any{blocks[0].with("text", shown)}
		}
	}
	replaced, changed := make([]any, len(blocks)), false
	for i, block := range blocks {
		if replaced[i] = block; block.text("type") != "text" || i >= maxBlocks {
			continue
		}
		if shorter := c.field(block, "text"); shorter != nil {
			replaced[i], changed = shorter, true
		}
	}
	if !changed {
		return nil
	}
	return replaced
}
