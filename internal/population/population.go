// Package population keeps the islands of a GA outside it, so that they can be saved and taken up again.
package population

import (
	"slices"
	"sync"
	"time"
)

// An Island is one thread's population. What a genome's bytes mean is up to its variant.
type Island struct {
	Genomes [][]byte `json:"genomes"`
	// Effort is the nodes that have gone into it, where they set the size of its next step.
	Effort float64 `json:"effort,omitempty"`
}

// A Snapshot is a store at one moment. Runs counts the searches that it has been through.
type Snapshot struct {
	Runs    uint64   `json:"runs"`
	Islands []Island `json:"islands"`
}

// A Store is shared by a search's threads and whoever saves them.
type Store struct {
	mu   sync.Mutex
	held Snapshot
}

// From returns a store that holds a snapshot.
func From(s Snapshot) *Store { return &Store{held: s} }

// Take returns what a store holds now.
func Take(s *Store) Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Snapshot{s.held.Runs, slices.Clone(s.held.Islands)}
}

// Begin counts one more search, and returns how many came before. The store may be nil.
func Begin(s *Store) uint64 {
	if s == nil {
		return 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held.Runs++
	return s.held.Runs - 1
}

// A Shelf is one island's place in a store, for genomes of type G. With a nil Store it keeps nothing.
type Shelf[G any] struct {
	Store  *Store
	Island int
	Encode func(G) []byte
	// Decode returns false for bytes that are no genome of this puzzle.
	Decode func([]byte) (G, bool)
	next   time.Time
}

// Load returns the island as it was last kept.
func (s *Shelf[G]) Load() (genomes []G, effort float64) {
	if s.Store == nil {
		return nil, 0
	}
	islands := Take(s.Store).Islands
	if s.Island >= len(islands) {
		return nil, 0
	}
	for _, data := range islands[s.Island].Genomes {
		if g, ok := s.Decode(data); ok {
			genomes = append(genomes, g)
		}
	}
	return genomes, islands[s.Island].Effort
}

// Due reports whether it is time to keep the island again.
func (s *Shelf[G]) Due() bool { return s.Store != nil && time.Now().After(s.next) }

// Keep replaces the island with so many genomes.
func (s *Shelf[G]) Keep(count int, genome func(int) G, effort float64) {
	if s.Store == nil || count == 0 {
		return
	}
	const least, rest = time.Second, 200
	began, island := time.Now(), Island{Effort: effort}
	for i := range count {
		island.Genomes = append(island.Genomes, s.Encode(genome(i)))
	}
	s.next = time.Now().Add(max(least, rest*time.Since(began)))
	s.Store.mu.Lock()
	defer s.Store.mu.Unlock()
	held := &s.Store.held
	held.Islands = append(held.Islands, make([]Island, max(0, s.Island+1-len(held.Islands)))...)
	held.Islands[s.Island] = island
}
