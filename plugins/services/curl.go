package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/sdk"
)

// curl removes the progress meter and the chatter of -v. The body stays exact.
func curl(doc *sdk.Doc) {
	doc.KeepCR()
	doc.KeepColour()
	if doc.Stream == abi.Stdout { // the body alone
		return
	}
	if !hasCurlFlag(doc.Args, 's', "--silent") {
		dropCurlMeter(doc.Lines(), doc.Text, doc.Partial)
	}
	if hasCurlFlag(doc.Args, 'v', "--verbose") {
		// A failed run keeps its handshake, which shows how far it got.
		curlTrace(doc.Lines(), doc.Succeeded())
	}
}

func hasCurlFlag(args []string, short rune, long string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		cluster, isFlag := strings.CutPrefix(arg, "-")
		isCluster := isFlag && sdk.Only(cluster, "sSvfiIkLNgGjJOo46HdXuwmT")
		return arg == long || isCluster && strings.ContainsRune(cluster, short)
	})
}

// curlTrace edits the lines of -v that stand before the body.
func curlTrace(lines sdk.Span, hideHandshake bool) {
	closed := false
	for i, line := range lines.Text {
		isTrace := sdk.HasPrefix(line, "* ", "> ", "< ", "{ [", "} [")
		if !isTrace || closed && !sdk.HasPrefix(line, "* Issue another request", "* Clear auth") {
			return
		}
		closed = sdk.HasPrefix(line, "* Connection #", "* Closing connection", "* closing connection",
			"* shutting down connection")
		switch {
		case isCurlProgress(line, lines.Peek(i+1)):
			lines.At(i).Drop()
		case hideHandshake && isCurlHandshake(line):
			lines.At(i).Hide("handshake steps")
		}
	}
}

func isCurlProgress(line, next string) bool {
	return sdk.Scan(line, "%w [%d bytes data]") || sdk.Scan(line, "* Connection #%d to host %w left intact") ||
		sdk.Scan(line, "* %_Trying %w...") && strings.HasPrefix(next, "* Connected to ") ||
		sdk.HasPrefix(line, "* Request completely sent off", "* using HTTP/", "* Mark bundle as not supporting ")
}

func isCurlHandshake(line string) bool {
	if sdk.HasPrefix(line, "* TLSv1.", "* (304) (") {
		return sdk.Contains(line, "TLS handshake, ", "TLS change cipher, ", "TLS header, ")
	}
	return sdk.HasPrefix(line, "* ALPN: offers ", "* ALPN: curl offers ", "* ALPN, offering ", "*  CApath: none",
		"* old SSL session ID is stale", "* h2 [", "* h2h3 [", "* [HTTP/2] [", "* Using Stream ID: ",
		"*   Certificate level ")
}
