package proxy

import (
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// drainLimit is how long a refused client may go on sending.
const drainLimit = 5 * time.Second

// Foreign says why a request may come from a web page, or gives "". Programs
// send no Origin, and a page that points its own name at loopback keeps that name in Host.
func Foreign(r *http.Request) string {
	site := r.Header.Get("Sec-Fetch-Site")
	switch origins := r.Header.Values("Origin"); {
	case !loopback((&url.URL{Host: r.Host}).Hostname()):
		return "the Host header does not name this machine; use 127.0.0.1 or localhost"
	case len(origins) > 1, len(origins) == 1 && origins[0] != "http://"+r.Host, site != "" && site != "none" && site != "same-origin":
		return "requests from web pages are refused; send it without an Origin header"
	}
	return ""
}

func loopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback() || strings.EqualFold(host, "localhost")
}

// refuse answers at once with an error, then takes what is left of the request:
// many clients read nothing until they have sent it all.
func refuse(w http.ResponseWriter, r *http.Request, provider Provider, status int, reason string) {
	body := provider.Error(status, "wtk llm-proxy: "+reason)
	connection := http.NewResponseController(w)
	_ = connection.EnableFullDuplex()
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.Header().Set("Connection", "close")
	w.WriteHeader(status)
	_, _ = w.Write(body)
	if connection.Flush() == nil && connection.SetReadDeadline(time.Now().Add(drainLimit)) == nil {
		_, _ = io.Copy(io.Discard, r.Body)
	}
}
