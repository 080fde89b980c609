package main

import "github.com/wtk-project/wtk/sdk"

// npmScript removes what a package manager prints around a script. The line
// that gives the script's command stays, and so does its exit status.
var npmScript = steps(
	trimBlanks,
	together(dropScriptTitle, dropNpmHints, drop("yarn run v%d.%d.%d", "info Visit https://yarnpkg.com/%s")),
	trimBlanks,
)

// dropScriptTitle removes "> name@1.0.0 test", unless it is one of several.
func dropScriptTitle(lines pass) {
	const title = "> %w@%d.%w %s"
	if sdk.Scan(lines.Peek(0), title) && sdk.HasPrefix(lines.Peek(1), "> ") {
		dropIfAlone(title)(lines)
	}
}
