//go:build e2e

package install

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/wtk-project/wtk/internal/wtktest"
)

func TestIndexOfTheBundledPluginsIsReadyToServe(t *testing.T) {
	t.Parallel()
	u := wtktest.NewUser(t)
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(dist, "index"))))
	defer server.Close()
	u.Wtk("plugin", "search", "--index", server.URL, "git").Want(t, 0, "Apache-2.0")
	u.Wtk("plugin", "install", "--index", server.URL, "git").Want(t, 0, "in place of the bundled one")
	must(t, u, `cat "$1/index/index.html"`, dist).Want(t, 0, `<section id="git">`, "<code>git status</code>", "Before", "After")
}
