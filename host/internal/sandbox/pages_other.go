//go:build !linux

package sandbox

func preferHugePages([]byte) {}

// PrimeHeap has nothing to do without Linux's huge pages.
func PrimeHeap() {}
