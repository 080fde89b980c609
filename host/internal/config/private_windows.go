package config

import "io/fs"

// private holds for any folder: on Windows each user has a temporary folder of their own.
func private(fs.FileInfo) bool { return true }
