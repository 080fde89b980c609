//go:build unix

package sandbox

import "golang.org/x/sys/unix"

func reserve(size int) []byte {
	region, _ := unix.Mmap(-1, 0, size, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	return region
}

func commit(pages []byte) error { return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE) }

func unreserve(region []byte) { _ = unix.Munmap(region) }
