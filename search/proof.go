package search

import (
	"encoding/json"
	"sync"
)

// A Proof keeps how far a search for the best score has come, so that it can be saved and taken up again.
// What the state means is up to the engine. The zero Proof is empty, and so is a nil one.
type Proof struct {
	mu    sync.Mutex
	state json.RawMessage
}

// Load returns the last state that was stored, or nil.
func (p *Proof) Load() json.RawMessage {
	if p == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.state
}

// Store replaces the state.
func (p *Proof) Store(state json.RawMessage) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.state = state
}
