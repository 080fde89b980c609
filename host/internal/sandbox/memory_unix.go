//go:build unix

package sandbox

import "golang.org/x/sys/unix"

// smallGuest is the memory that is enough for a usual request. Past it page
// faults are much of a run's time, and huge pages are worth their waste.
const smallGuest = 8 << 20

func reserve(size int) []byte {
	region, _ := unix.Mmap(-1, 0, size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if len(region) > smallGuest {
		preferHugePages(region[smallGuest:])
	}
	return region
}

func commit(pages []byte) error { return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE) }

func unreserve(region []byte) { _ = unix.Munmap(region) }
