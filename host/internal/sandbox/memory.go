package sandbox

import "github.com/tetratelabs/wazero/experimental"

// linearMemory gives one guest its memory straight from the system. It grows
// without a copy, starts zeroed, and goes back at once without the collector.
type linearMemory struct {
	reserved []byte
	size     uint64
}

func (m *linearMemory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

// Reallocate gives nil, which the guest sees as a refusal, if there is no room.
func (m *linearMemory) Reallocate(size uint64) []byte {
	if m.reserved == nil {
		m.reserved = reserve(MaxMemory)
	}
	if size > uint64(len(m.reserved)) || size > m.size && commit(m.reserved[m.size:size]) != nil {
		return nil
	}
	m.size = size
	return m.reserved[:size:size]
}

// Free does nothing: wazero calls it from inside proc_exit, before the guest has unwound.
func (m *linearMemory) Free() {}

func (m *linearMemory) release() {
	if m.reserved != nil {
		unreserve(m.reserved)
	}
}
