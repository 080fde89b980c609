//go:build oss

package main

import "io/fs"

const editionName = "oss"

var bundles = []fs.FS{folder(core, "bundle/core")}
