package bundle

import (
	"encoding/binary"
	"errors"
)

const (
	wasmHeaderSize = 8
	dataSection    = 11
	opI32Const     = 0x41
	opEnd          = 0x0b
)

var errNotGoModule = errors.New("the module is not laid out as Go's linker lays it out")

// joinData gives a Go module with its data in one segment. The linker cuts the
// data into tens of thousands to leave out zeros, and each costs time at every load and start.
func joinData(module []byte) ([]byte, error) {
	rest := cursor{data: module}
	joined := append([]byte(nil), rest.take(wasmHeaderSize)...)
	for len(rest.data) > 0 && !rest.broken {
		id := rest.take(1)[0]
		section := rest.take(rest.number())
		if id == dataSection && !rest.broken {
			if section = oneSegment(section); section == nil {
				return nil, errNotGoModule
			}
		}
		joined = append(binary.AppendUvarint(append(joined, id), uint64(len(section))), section...)
	}
	if rest.broken {
		return nil, errNotGoModule
	}
	return joined, nil
}

// oneSegment rewrites a data section whose segments have fixed addresses. It gives nil for any other.
func oneSegment(section []byte) []byte {
	rest := cursor{data: section}
	var head, memory []byte // head is the lowest segment's, up to its size
	start := 0
	for count := rest.number(); count > 0 && !rest.broken; count-- {
		from := rest.data
		fixed := rest.number() == 0 && rest.number() == opI32Const
		address := rest.number() // signed, but never negative
		if !fixed || rest.number() != opEnd {
			return nil
		}
		if head == nil || address < start {
			head, start = from[:len(from)-len(rest.data)], address
		}
		data := rest.take(rest.number())
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	if rest.broken || head == nil {
		return nil
	}
	return append(binary.AppendUvarint(append([]byte{1}, head...), uint64(len(memory)-start)), memory[start:]...)
}

// A cursor reads a module from the front.
type cursor struct {
	data   []byte
	broken bool // a read went past the end
}

func (c *cursor) number() int {
	value, size := binary.Uvarint(c.data)
	if size <= 0 || value >= 1<<31 {
		c.broken = true
		return 0
	}
	c.data = c.data[size:]
	return int(value)
}

func (c *cursor) take(size int) []byte {
	if size > len(c.data) {
		c.broken, size = true, len(c.data)
	}
	taken := c.data[:size]
	c.data = c.data[size:]
	return taken
}
