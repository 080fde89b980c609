package source

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestLimitsAndProgress(t *testing.T) {
	const limit = 1 << 20
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/fits":
			_, _ = w.Write(make([]byte, limit))
		case "/large":
			_, _ = w.Write(make([]byte, limit+1))
		case "/stalls":
			<-r.Context().Done()
		case "/denied":
			w.WriteHeader(http.StatusForbidden)
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	var told int64
	if data, err := download(server.URL+"/fits", limit, func(done, _ int64) { told = done }); len(data) != limit || told != limit {
		t.Errorf("got %d bytes, progress %d, %v", len(data), told, err)
	}
	want := func(path, cause string) {
		if _, err := download(server.URL+path, limit, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", path, err, cause)
		}
	}
	want("/large", "limit of 1 MiB")
	want("/denied", "403")
	want("/missing", "(404)")
	defer func(usual time.Duration) { stallLimit = usual }(stallLimit)
	stallLimit = 50 * time.Millisecond
	want("/stalls", "sent nothing")
}
