package agent

import (
	"net/http"
	"strings"
)

// NameFromHeader returns the name of the agent that sent an API request, or "" if it is not known.
func NameFromHeader(header http.Header) (name string) {
	client := strings.ToLower(header.Get("User-Agent") + " " + header.Get("Originator"))
	earliest := len(client) // a client names itself before its libraries
	for _, a := range All() {
		if at := strings.Index(client, a.userAgent); a.userAgent != "" && at >= 0 && at < earliest {
			name, earliest = a.Name, at
		} else if name == "" && header.Get(a.ownHeader) != "" {
			name = a.Name
		}
	}
	return name
}
