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
	_, err := os.Stat(filepath.Join(Root(), "plugins", "engine"))
	if err != nil || strings.Contains(NewUser(t).Wtk("--version").Output, "oss edition") {
		t.Skip("this wtk has no engine")
	}
}
