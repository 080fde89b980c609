// This filter hides progress lines and keeps everything else.
package main

import (
	"strings"

	"github.com/wtk-project/wtk/sdk"
)

func main() { sdk.Main(filter) }

func filter(in sdk.Input, out *sdk.Output) {
	for _, line := range sdk.ExactLines(in.Text) {
		if isProgress(line) {
			out.Hide(1, "progress lines")
		} else {
			out.Line(line)
		}
	}
}

func isProgress(line string) bool {
	return sdk.HasPrefix(strings.TrimLeft(line, " "), "Compiling ", "Downloading ", "Fetching ", "Listing ", "Unpacking ") &&
		!sdk.Contains(strings.ToLower(line), "error", "fail", "warn")
}
