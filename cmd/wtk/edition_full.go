//go:build !oss

package main

import (
	"embed"
	"io/fs"
)

const editionName = "full"

//go:embed all:bundle/engine
var engine embed.FS

var bundles = []fs.FS{folder(core, "bundle/core"), folder(engine, "bundle/engine")}
