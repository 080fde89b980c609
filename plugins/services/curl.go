package main

import (
	"slices"
	"strings"

	"github.com/wtk-project/wtk/abi"
	"github.com/wtk-project/wtk/sdk"
)

// curl removes the progress meter and the chatter of -v. It works on bytes,
// because the meter can land in the middle of the body, which must stay exact.
func curl(in sdk.Input, out *sdk.Output) {
	if in.Stream == abi.Stdout { // the body alone
		out.Unchanged()
		return
	}
	text := in.Text
	if !hasCurlFlag(in.Args, 's', "--silent") {
		text = withoutCurlMeter(text, in.Partial)
	}
	// A failed run keeps its handshake, which shows how far it got.
	if hasCurlFlag(in.Args, 'v', "--verbose") {
		text = writeCurlTrace(text, in.Succeeded(), out)
	}
	out.Text(text)
}

func hasCurlFlag(args []string, short rune, long string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		cluster, isFlag := strings.CutPrefix(arg, "-")
		return arg == long || isFlag && strings.ContainsRune(cluster, short) && sdk.Only(cluster, "sSvfiIkLNgGjJOo46HdXuwmT")
	})
}

// writeCurlTrace writes the lines of -v that stand before the body, and gives the rest.
func writeCurlTrace(text string, hideHandshake bool, out *sdk.Output) string {
	for closed := false; sdk.HasPrefix(text, "* ", "> ", "< ", "{ [", "} ["); {
		if closed && !sdk.HasPrefix(text, "* Issue another request", "* Clear auth") {
			break
		}
		line, rest, complete := strings.Cut(text, "\n")
		if !complete {
			break
		}
		closed = sdk.HasPrefix(line, "* Connection #", "* Closing connection", "* closing connection", "* shutting down connection")
		switch {
		case sdk.Scan(line, "{ [%d bytes data]"), sdk.Scan(line, "} [%d bytes data]"), sdk.Scan(line, "* Connection #%d to host %w left intact"):
		case hideHandshake && curlHandshake(line):
			out.Hide(1, "handshake steps")
		default:
			out.Line(line)
		}
		text = rest
	}
	return text
}

func curlHandshake(line string) bool {
	return sdk.HasPrefix(line, "* TLSv1.", "* (304) (") && sdk.Contains(line, "TLS handshake, ", "TLS change cipher, ", "TLS header, ") ||
		sdk.HasPrefix(line, "* ALPN: offers ", "* ALPN: curl offers ", "* old SSL session ID is stale", "* Request completely sent off")
}
