package main

import (
	"strings"

	"github.com/wtk-project/wtk/plugins/internal/patch"
	"github.com/wtk-project/wtk/sdk"
)

// blame names a commit once above each run of its lines, and its author and time only at the first.
// Each line keeps its number and its exact text.
func blame(doc *sdk.Doc) {
	lines := patch.Read(doc)
	described, current := map[string]bool{}, ""
	for i, line := range lines.Text {
		origin, numbered, ok := cutBlameOrigin(line)
		if !ok {
			current = ""
			continue
		}
		if origin != current {
			heading := origin[:strings.IndexByte(origin, ' ')]
			if !described[origin] {
				heading = sdk.Squeeze(origin) + ")"
			}
			lines.At(i).InsertBefore(heading)
			described[origin], current = true, origin
		}
		lines.At(i).Rewrite(numbered)
	}
}

// cutBlameOrigin splits "01477c90 (Dev 2026-12-26 08:58:28 +0000  12) text" after the zone.
func cutBlameOrigin(line string) (origin, numbered string, ok bool) {
	hash, _, _ := strings.Cut(strings.TrimPrefix(line, "^"), " ")
	if len(hash) < shortestHash || !sdk.Scan(hash, "%x") {
		return "", "", false
	}
	for from := 0; ; {
		end := strings.IndexByte(line[from:], ')')
		if end < 0 {
			return "", "", false
		}
		from += end + 1
		start := len(strings.TrimRight(line[:from-1], "0123456789"))
		origin = strings.TrimRight(line[:start], " ")
		stamp := origin[max(0, len(origin)-len("2026-12-26 08:58:28 +0000")):]
		if start < from-1 && sdk.Scan(stamp, "%d-%d-%d %d:%d:%d %w") && strings.Contains(origin, " (") {
			return origin, line[start:], true
		}
	}
}
