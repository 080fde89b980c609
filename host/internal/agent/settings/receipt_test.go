package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAReceiptOfSchema1StillUndoesAnInstall(t *testing.T) {
	sample := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join("..", "..", "..", "..", "cmd", "wtk", "testdata", "formats", "init-v1", name))
		check(t, err)
		return content
	}
	for _, laterEdit := range []string{"", "\n"} {
		target := scratch(t, hooks(ours), append(sample("settings.json"), laterEdit...))
		check(t, keep(receiptPath(target.Path), sample("receipt.json")))
		if got := run(t, target.Uninstall, "claude"); !strings.Contains(got, `"rtk hook claude"`) || strings.Contains(got, "wtk") {
			t.Errorf("got %s", got)
		}
	}
}
