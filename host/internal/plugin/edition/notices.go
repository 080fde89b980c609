package edition

import (
	_ "embed"
	"strings"
)

// License is the licence of everything but the plugins that name their own.
const License = "Apache-2.0"

// Notices holds the licence text of each third-party module in wtk and its
// bundled plugins. The test beside it keeps it, and NOTICE, true.
//
//go:embed notices.txt
var Notices string

const noticeMark = "==> "

// ThirdParty lists each module as its path and licence.
func ThirdParty() [][]string {
	var modules [][]string
	for line := range strings.Lines(Notices) {
		if heading, ok := strings.CutPrefix(line, noticeMark); ok {
			modules = append(modules, strings.SplitN(strings.TrimSpace(heading), " ", 2))
		}
	}
	return modules
}
