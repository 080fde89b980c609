package wtktest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// NeedEngine skips the test unless the wtk under test bundles the engine. The
// tree is also tested as the OSS edition, with the engine's folder deleted.
func NeedEngine(t testing.TB) {
	t.Helper()
	if !hasEngine(t) {
		t.Skip("this wtk has no engine")
	}
}

func hasEngine(t testing.TB) bool {
	_, err := os.Stat(filepath.Join(Root(), "plugins", "engine"))
	return err == nil && !strings.Contains(NewUser(t).Wtk("--version").Output, "oss edition")
}
