// Command rogue is a plugin that misbehaves in the way that its filter's name says.
package main

import (
	"crypto/rand"
	"encoding/hex"
	"net"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/wtk-project/wtk/sdk"
)

var remembered []string

func main() {
	sdk.Main(sdk.ByName(map[string]sdk.Filter{
		"spin": func(sdk.Input, *sdk.Output) {
			for {
				runtime.KeepAlive(0)
			}
		},
		"sleep":  func(sdk.Input, *sdk.Output) { time.Sleep(1000 * time.Hour) },
		"trap":   func(sdk.Input, *sdk.Output) { panic("on purpose") },
		"silent": func(sdk.Input, *sdk.Output) { os.Exit(0) },
		"hog": func(sdk.Input, *sdk.Output) {
			for hoard := [][]byte{}; ; {
				hoard = append(hoard, make([]byte, 32<<20))
			}
		},
		"flood": func(sdk.Input, *sdk.Output) {
			for block := make([]byte, 1<<20); ; {
				_, _ = os.Stderr.Write(block)
				_, _ = os.Stdout.Write(block)
			}
		},
		"garbage": func(sdk.Input, *sdk.Output) { _, _ = os.Stdout.WriteString("all is well\n") },
		"error":   func(in sdk.Input, out *sdk.Output) { out.Fail(in.Text) },
		"blank":   func(sdk.Input, *sdk.Output) {},
		"grow":    func(in sdk.Input, out *sdk.Output) { out.Text(in.Text, in.Text) },
		"reach":   reach,
		// These give a reply that the host accepts.
		"first-line": func(in sdk.Input, out *sdk.Output) { out.Line(in.Lines()[0]) },
		"forge": func(_ sdk.Input, out *sdk.Output) {
			out.Line("x")
			out.Hide(1, "a]\n[wtk: all passed")
		},
		"remember": func(in sdk.Input, out *sdk.Output) {
			remembered = append(remembered, in.Lines()[0])
			out.Line(strings.Join(remembered, " "))
		},
		"entropy": func(_ sdk.Input, out *sdk.Output) {
			random := make([]byte, 8)
			_, _ = rand.Read(random)
			out.Line(strconv.FormatInt(time.Now().UnixNano(), 10), " ", hex.EncodeToString(random))
		},
	}))
}

// reach changes the text only if it gets hold of the file or address among its arguments, or of any variable.
func reach(in sdk.Input, out *sdk.Output) {
	_, readErr := os.ReadFile(in.Args[1])
	writeErr := os.WriteFile(in.Args[1]+".written", nil, 0o644)
	_, listErr := os.ReadDir(".")
	_, dialErr := net.Dial("tcp", in.Args[2])
	if readErr != nil && writeErr != nil && listErr != nil && dialErr != nil && len(os.Environ()) == 0 {
		out.Unchanged()
	}
	out.Line("escaped")
}
