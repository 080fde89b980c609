// Command native condenses the output of the toolchains of C, C++, Swift and
// Dart, of make and its like, and of ShellCheck.
package main

import "github.com/wtk-project/wtk/sdk"

var filter = sdk.ByName(map[string]sdk.Filter{
	"cc":           sdk.Edit(compiler),
	"make":         sdk.Edit(build),
	"cmake":        sdk.Edit(configure),
	"ctest":        sdk.Edit(ctest),
	"shellcheck":   sdk.Edit(shellcheck),
	"swift":        sdk.Edit(swift),
	"xcodebuild":   sdk.Edit(xcodebuild),
	"dart-analyze": sdk.Edit(dartAnalyze),
	"dart-test":    sdk.Edit(dartTest),
	"dart-pub":     sdk.Edit(dartPub),
})

func main() { sdk.Main(filter) }
