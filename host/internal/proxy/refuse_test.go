package proxy

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/wtk-project/wtk/host/internal/config"
)

func unreached(t *testing.T) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s reached the upstream", r.URL) }
}

func TestWebPagesAreRefused(t *testing.T) {
	r := newRig(t, unreached(t))
	for _, header := range [][]string{
		{"Host", "page.example"}, {"Host", "localhost.example:80"}, {"Host", "127.0.0.1.example"},
		{"Origin", "https://page.example"}, {"Origin", "null"}, {"Origin", "http://localhost:3000"}, {"Sec-Fetch-Site", "cross-site"},
	} {
		for _, path := range []string{"/v1/messages", "/v1/models"} {
			if got := r.post(path, "{}", header...); got.status != http.StatusForbidden || !strings.Contains(got.body, `"permission_error"`) {
				t.Errorf("%s with %v: got %v", path, header, got)
			}
		}
	}
	r = newRig(t, echo)
	for _, host := range []string{"LocalHost:1", "[::1]:1", "127.0.0.1"} {
		if got := r.post("/v1/messages", "{}", "Host", host, "Sec-Fetch-Mode", "cors"); got.status != http.StatusOK {
			t.Errorf("%s: got %v", host, got)
		}
	}
}

func TestLimitsAreAnsweredInTheProvidersShape(t *testing.T) {
	r := newRig(t, unreached(t))
	huge, deep := strings.Repeat(" ", maxBody+1), strings.Repeat("[", 1<<20)
	for _, c := range []struct {
		path         string
		body         io.Reader
		status       int
		shape, cause string
	}{
		{"/v1/messages", strings.NewReader(huge), 413, `"type":"request_too_large"`, "64 MiB"},
		{"/v1/responses", io.MultiReader(strings.NewReader(huge)), 413, `"param":null`, "64 MiB"}, // of no stated length
		{"/v1beta/models/m:generateContent", strings.NewReader(deep), 400, `"status":"INVALID_ARGUMENT"`, "1000 levels"},
		{"/claude/0123/v1/messages", nil, 404, `"not_found_error"`, "wtk claude"},
	} {
		if got := read(r.open(c.path, c.body)); got.status != c.status || !strings.Contains(got.body, c.shape) || !strings.Contains(got.body, c.cause) {
			t.Errorf("%s: got %v", c.path, got)
		}
	}
}

func TestBadSettingsAreNamedAndNotQuoted(t *testing.T) {
	const mock = "http://127.0.0.1:1"
	for upstream, cause := range map[string]string{
		"": "not a URL", "localhost:1/s3cret": "not a URL", "http://localhost:9": "the proxy itself",
		"http://me:s3cret@localhost:1": "password", mock + "?key=s3cret": "query",
	} {
		err := Check(config.Proxy{Port: 9, AnthropicUpstream: mock, OpenAIUpstream: upstream, GeminiUpstream: mock})
		if err == nil || !strings.Contains(err.Error(), "openai") || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%q: got %v", upstream, err)
		}
	}
}
