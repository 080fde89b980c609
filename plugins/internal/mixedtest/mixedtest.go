// Package mixedtest checks that a filter which a signature can choose leaves the lines of other commands alone.
package mixedtest

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/wtk-project/wtk/abi/cases"
	"github.com/wtk-project/wtk/sdk"
)

// other resembles what filters edit, but no tool of theirs printed it.
const other = `--- next command ---
build:
	go build ./...
	go vet   ./...

server:
  # the port will be read at start
  port:    8080
  host   = "shop"

.
├── cart
│   └── total.js
  left margin
----------------------------------------------------------------------
Ran 3 tests in 0.002s

| name | total |
|------|-------|
| a    | 50%   |

--- done ---
`

// Check puts other commands' output before and after each case in the working
// folder, and fails the test unless the filter keeps it byte for byte.
func Check(t *testing.T, filter sdk.Filter) {
	t.Helper()
	all, err := cases.Load(os.DirFS("."))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range all {
		request := c.Request()
		request.Body = slices.Concat([]byte(other), bytes.TrimSuffix(c.Output, []byte("\n")), []byte("\n"+other))
		shown := cases.Shown(request.Body, filter.Apply(request))
		if !bytes.HasPrefix(shown, []byte(other)) || !bytes.HasSuffix(shown, []byte(other)) {
			end := shown[max(0, len(shown)-len(other)):]
			t.Errorf("%s changed another command's lines:\n%.600s\n...\n%s", c.Name, shown, end)
		}
	}
}
