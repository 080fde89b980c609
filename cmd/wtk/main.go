// Command wtk condenses shell output before a coding agent reads it.
package main

import (
	"embed"
	"io/fs"
	"os"

	"github.com/wtk-project/wtk/host"
)

//go:embed all:bundle/core
var core embed.FS

func main() {
	os.Exit(host.Main(editionName, bundles...))
}

func folder(files embed.FS, name string) fs.FS {
	sub, err := fs.Sub(files, name)
	if err != nil {
		panic(err) // the name is a constant
	}
	return sub
}
