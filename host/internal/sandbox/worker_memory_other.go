//go:build !linux || race

package sandbox

func limitMemory() {}
