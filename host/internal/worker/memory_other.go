//go:build !linux || race

package worker

func limitMemory() {}
