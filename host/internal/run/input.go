package run

import (
	"io/fs"
	"os"
	"slices"

	"golang.org/x/term"
)

// A tee stands between the pipe on this process's standard input and the command.
type tee struct {
	outlet *os.File // the command reads here
	seen   chan []byte
}

// teeInput returns nil unless standard input is a pipe. From a file, a command such as tail reads only the end.
func teeInput() *tee {
	if info, err := os.Stdin.Stat(); err != nil || info.Mode()&fs.ModeNamedPipe == 0 {
		return nil
	}
	outlet, inlet, err := os.Pipe()
	if err != nil {
		return nil
	}
	t := &tee{outlet: outlet, seen: make(chan []byte)}
	go t.copy(inlet)
	return t
}

// copy shows each piece before the command gets it, so all of it has been seen when the command ends.
func (t *tee) copy(inlet *os.File) {
	defer func() { _ = inlet.Close() }()
	buffer := make([]byte, 64<<10)
	for {
		n, err := os.Stdin.Read(buffer)
		if n > 0 {
			t.seen <- slices.Clone(buffer[:n])
			_, err = inlet.Write(buffer[:n])
		}
		if err != nil {
			releaseInput()
			return
		}
	}
}

// hasOpenInput reports whether standard input is a terminal, pipe or socket, rather than a file or the null device.
func hasOpenInput() bool {
	info, err := os.Stdin.Stat()
	return err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0 || term.IsTerminal(int(os.Stdin.Fd()))
}

// releaseInput lets go of standard input, so that its writer gets SIGPIPE as soon as the command
// stops reading, and not only when wtk has finished. The null device takes the free descriptor.
func releaseInput() {
	if os.Stdin.Close() == nil {
		if null, err := os.Open(os.DevNull); err == nil {
			os.Stdin = null
		}
	}
}
