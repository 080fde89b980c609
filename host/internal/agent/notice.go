package agent

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/wtk-project/wtk/host/internal/hook"
	"github.com/wtk-project/wtk/host/internal/plugin/catalog"
	"github.com/wtk-project/wtk/host/internal/plugin/store"
)

// answerWithNotice returns the reply to an event, with a message for the user if there is
// one and the agent shows it: the host's notice, or that the project's trust has lapsed.
func (a Agent) answerWithNotice(h hook.Host, event object) any {
	h.Live = true
	fromMod := strings.HasPrefix(event.text("hook_event_name"), "Mod") // Claude Code's mod shows the user nothing
	if a.noticeField == "" || fromMod {
		return a.answer(h, event)
	}
	var lapse *store.Lapse // of whichever folder the event turns out to be about
	load := h.Catalog
	h.Catalog = func(dir string) *catalog.Catalog {
		plugins := load(dir)
		lapse = cmp.Or(lapse, plugins.Lapse)
		return plugins
	}
	reply, notice := a.answer(h, event), h.Notice
	if notice == "" && lapse != nil {
		notice = lapse.TakeNotice()
	}
	if notice == "" {
		return reply
	}
	fields := map[string]json.RawMessage{}
	if reply != nil {
		if data, err := encode(reply); err != nil || json.Unmarshal(data, &fields) != nil || fields == nil {
			return reply
		}
	}
	fields[a.noticeField], _ = encode(notice) // any string can be encoded
	return fields
}
