package proxy

import (
	"sync"
)

const (
	generationSize = 32 << 20 // bytes
	entryOverhead  = 256
)

// A memory keeps recent decisions under a hash of the result as it is written,
// so that a known history is neither decoded nor read from disk. When a
// generation is full, what was not used during it is dropped.
type memory struct {
	mu            sync.Mutex
	recent, older map[LedgerKey]*decision
	size          int
}

func (m *memory) get(spelling LedgerKey) *decision {
	m.mu.Lock()
	recent, older := m.recent[spelling], m.older[spelling]
	m.mu.Unlock()
	if recent == nil && older != nil {
		m.put(spelling, older)
		return older
	}
	return recent
}

func (m *memory) put(spelling LedgerKey, d *decision) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.recent == nil || m.size > generationSize {
		m.recent, m.older, m.size = map[LedgerKey]*decision{}, m.recent, 0
	}
	m.recent[spelling] = d
	m.size += len(d.replacement) + entryOverhead
}
