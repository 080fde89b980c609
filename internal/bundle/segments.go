package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const (
	wasmHeaderSize = 8
	codeSection    = 10
	dataSection    = 11
	opUnreachable  = 0x00
	opI32Const     = 0x41
	opEnd          = 0x0b
)

var errNotGoModule = errors.New("the module is not laid out as Go's linker lays it out")

// joinData gives a Go module with its data in one segment. The linker cuts the
// data into tens of thousands to leave out zeros, and each costs time at every load and start.
func joinData(module []byte) ([]byte, error) {
	if joined := rewriteSection(module, dataSection, oneSegment); joined != nil {
		return joined, nil
	}
	return nil, errNotGoModule
}

// Skeleton returns a valid module with a trap in place of each function's body, or nil if it is no module.
func Skeleton(module []byte) []byte {
	return rewriteSection(module, codeSection, func(section []byte) []byte {
		const size, noLocals = 3, 0
		count := min((&cursor{data: section}).number(), len(section))
		traps := bytes.Repeat([]byte{size, noLocals, opUnreachable, opEnd}, count)
		return append(binary.AppendUvarint(nil, uint64(count)), traps...)
	})
}

// rewriteSection returns a module with one section changed. It returns nil if rewrite does, or the module is cut short.
func rewriteSection(module []byte, wanted byte, rewrite func(section []byte) []byte) []byte {
	rest := cursor{data: module}
	out := append([]byte(nil), rest.take(wasmHeaderSize)...)
	for len(rest.data) > 0 && !rest.broken {
		id := rest.take(1)[0]
		section := rest.take(rest.number())
		if id == wanted && !rest.broken {
			if section = rewrite(section); section == nil {
				return nil
			}
		}
		out = append(binary.AppendUvarint(append(out, id), uint64(len(section))), section...)
	}
	if rest.broken {
		return nil
	}
	return out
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
