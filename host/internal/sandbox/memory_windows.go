package sandbox

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func reserve(size int) []byte {
	start, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, start)), size)
}

func commit(pages []byte) error {
	_, err := windows.VirtualAlloc(address(pages), uintptr(len(pages)), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err
}

func unreserve(region []byte) { _ = windows.VirtualFree(address(region), 0, windows.MEM_RELEASE) }

func address(region []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(region))) }
