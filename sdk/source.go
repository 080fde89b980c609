//go:build !wasm

package sdk

import "embed"

// Source is the SDK and, under kits, what `wtk plugin new` starts a project
// from. Its layout may change. It is not compiled into filters.
//
//go:embed *.go */*.go all:kits
var Source embed.FS
