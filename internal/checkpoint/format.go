// Package checkpoint is the checkpoint file: a header, and then what the search has finished, one
// checksummed line at a time. docs/formats.md describes it.
package checkpoint

import (
	"encoding/json"
	"fmt"
	"hash/crc32"

	"github.com/edgewise/edgewise/instances/edge"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/search/units"
)

const (
	version = 1
	kind    = "checkpoint"
)

// A Header says whose work a checkpoint holds.
type Header struct {
	Version int        `json:"version"`
	Kind    string     `json:"kind"`
	Goal    units.Goal `json:"goal"`
	// Puzzle is the puzzle's digest, and GA a digest of the heuristic's options.
	Puzzle string `json:"puzzle"`
	GA     string `json:"ga,omitempty"`
	// The rest is for an exact search. Boards is whether its parts hold their solutions.
	Shard     units.Shard `json:"shard,omitzero"`
	Boards    bool        `json:"boards,omitempty"`
	Plan      *units.Plan `json:"plan,omitempty"`
	Edge      *edge.Spec  `json:"edge,omitempty"`
	Prisoners *Prisoners  `json:"prisoners,omitempty"`
	// Doubt is why a merge may not call the puzzle unsolvable, if the reading of its file was a guess.
	Doubt string `json:"doubt,omitempty"`
}

// A Record is a line after the header. It has one field.
type Record struct {
	Part *units.Part `json:"part,omitempty"`
	// Best is a board as its family stores it.
	Best       json.RawMessage  `json:"best,omitempty"`
	Population *search.Snapshot `json:"population,omitempty"`
	Proof      *Proof           `json:"proof,omitempty"`
}

// A Proof is how far a repair, or a search for the optimum, has come.
type Proof struct {
	// Bound is the best score that has not been ruled out.
	Bound int `json:"bound"`
	// State is that of the branch and bound or of the [units.Descent], if that has begun.
	State json.RawMessage `json:"state,omitempty"`
}

// Contents are what a checkpoint comes to.
type Contents struct {
	// Header is nil if nothing has been written yet.
	Header *Header
	// Parts are gathered. Best, Population and Proof are the last of their kind.
	Parts      []units.Part
	Best       json.RawMessage
	Population *search.Snapshot
	Proof      *Proof
	// Damage says which lines were passed over, if any.
	Damage string
}

// appendLine adds a value's JSON, a space and their checksum. That of a record starts from its
// header's, so that no line counts in another checkpoint.
func appendLine[T any](data []byte, from uint32, value T) ([]byte, uint32) {
	body, _ := json.Marshal(value) // ours all encode
	sum := crc32.Update(from, crc32.IEEETable, body)
	return fmt.Appendf(data, "%s %08x\n", body, sum), sum
}

// splitLine undoes appendLine, and reports whether the checksum is right.
func splitLine(line []byte, from uint32) (body []byte, sum uint32, ok bool) {
	body = line[:max(0, len(line)-len(" 01234567"))]
	sum = crc32.Update(from, crc32.IEEETable, body)
	return body, sum, string(line[len(body):]) == fmt.Sprintf(" %08x", sum)
}

// encode also returns the header's checksum.
func (c Contents) encode() (data []byte, headerSum uint32) {
	header := *c.Header
	header.Version = version
	header.Kind = kind
	data, headerSum = appendLine(nil, 0, header)
	for i := range c.Parts {
		data, _ = appendLine(data, headerSum, Record{Part: &c.Parts[i]})
	}
	if c.Best != nil {
		data, _ = appendLine(data, headerSum, Record{Best: c.Best})
	}
	if c.Population != nil {
		data, _ = appendLine(data, headerSum, Record{Population: c.Population})
	}
	if c.Proof != nil {
		data, _ = appendLine(data, headerSum, Record{Proof: c.Proof})
	}
	return data, headerSum
}
