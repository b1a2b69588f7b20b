package search

import (
	"math"
	"sync"
)

// A Meter counts nodes against a budget, for any number of threads. A node is one step of a search:
// a piece laid, a cell tried or a board scored. A nil Meter counts nothing and never runs out.
type Meter struct {
	mu          sync.Mutex
	used, limit uint64
	parent      *Meter
}

// NewMeter returns a meter that allows limit nodes, or any number if limit is 0.
func NewMeter(limit uint64) *Meter {
	if limit == 0 {
		limit = math.MaxUint64
	}
	return &Meter{limit: limit}
}

// Share returns a meter that allows at most limit of m's nodes.
func (m *Meter) Share(limit uint64) *Meter { return &Meter{limit: limit, parent: m} }

// Take books up to n nodes and returns how many it booked. 0 means that the budget is spent.
func (m *Meter) Take(n int) int {
	if m == nil {
		return n
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	n = m.parent.Take(int(min(uint64(n), m.limit-m.used)))
	m.used += uint64(n)
	return n
}

// Refund gives back nodes that were booked and not used.
func (m *Meter) Refund(n int) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.used -= uint64(n)
	m.parent.Refund(n)
}

// Used returns the number of nodes booked.
func (m *Meter) Used() uint64 {
	if m == nil {
		return 0
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.used
}

// Left returns the nodes that can still be booked, and whether they are limited at all.
func (m *Meter) Left() (nodes uint64, limited bool) {
	if m == nil {
		return math.MaxUint64, false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	nodes, limited = m.parent.Left()
	return min(nodes, m.limit-m.used), limited || m.limit != math.MaxUint64
}
