//go:build unix

package agent

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// outputKey returns a text that is the same for all the commands of one shell
// line that write to the same pipe, or "" if the output is no pipe.
func outputKey() string {
	var info unix.Stat_t
	if unix.Fstat(unix.Stdout, &info) != nil || info.Mode&unix.S_IFMT != unix.S_IFIFO {
		return ""
	}
	group, _ := unix.Getpgid(0) // macOS soon gives a pipe's number to another
	return fmt.Sprintf("%x-%x", group, info.Ino)
}
