package sdk

import (
	"syscall"

	"github.com/wtk-project/wtk/abi"
)

// Main answers the request on stdin with filter.
func Main(filter Filter) {
	request, err := abi.ParseRequest(readStdin())
	reply := abi.Reply{Outcome: abi.Failed}
	if err != nil {
		reply.Body = []byte(err.Error())
	} else {
		reply = filter.Apply(request)
	}
	if _, err := reply.WriteTo(stdout{}); err != nil {
		syscall.Exit(1)
	}
}

// Log writes a diagnostic line. Only `wtk explain` and `wtk plugin test` show it.
func Log(message string) {
	_, _ = syscall.Write(syscall.Stderr, []byte(message+"\n"))
}

// readStdin and stdout use syscall because package os would add to every module's load time.
func readStdin() []byte {
	data := make([]byte, 0, 32<<10)
	for {
		if len(data) == cap(data) {
			data = append(make([]byte, 0, 4*cap(data)), data...)
		}
		n, err := syscall.Read(syscall.Stdin, data[len(data):cap(data)])
		if n <= 0 || err != nil {
			return data
		}
		data = data[:len(data)+n]
	}
}

type stdout struct{}

func (stdout) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		var n int
		n, err = syscall.Write(syscall.Stdout, data[written:])
		written += max(n, 0)
	}
	return written, err
}
