package edgewise

import (
	"encoding/json"
	"math/big"
	"time"

	"github.com/edgewise/edgewise/instances/permutation"
	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/search"
	"github.com/edgewise/edgewise/symmetry"
)

// A Status says what kind of answer a search gave.
type Status string

// The statuses. Optimal, Unsolvable and Counted follow only from a complete search or a proof.
const (
	Solved     Status = "solved"
	Optimal    Status = "optimal"
	BestFound  Status = "best-found"
	Counted    Status = "counted"
	Unsolvable Status = "unsolvable"
	// Unknown means that the budget ended with no board, or before the count was complete.
	Unknown Status = "unknown"
	// ShardDone means that a [Shard] is complete, and that the answer awaits [Merge].
	ShardDone Status = "shard-done"
)

// A Result is the answer of a search. It marshals to the JSON of docs/formats.md.
type Result struct {
	Kind   puzzle.Kind
	Status Status
	// Strategy gave the answer. Reason says why it was chosen, or why there is no solution.
	Strategy Strategy
	Reason   string
	// Kernel is the one that the backtracker chose for this board, if it ran.
	Kernel string
	// Board is nil if there is none. Bound is the best score not ruled out.
	Board        puzzle.Board
	Score, Bound int
	Nodes        uint64
	Elapsed      time.Duration
	Seed         uint64
	// TotalNodes is those of all the work units that checkpoints hold, from earlier runs too.
	TotalNodes uint64
	// Missing names, as K/N, the shards that a merge still needs.
	Missing []string
	// Front is the Pareto front of the MOEA, by falling score.
	Front []search.Tradeoff

	// Count is the number of distinct pictures, with every turn of the board, and is nil outside [Count].
	// Where they apply, UpToTurning counts a board and its turns once, and Labelled also tells apart
	// identical pieces and the turns of a symmetric one.
	Count, UpToTurning, Labelled *big.Int
	// UpToSymmetry counts a board, its turns and its mirror images once. Where Count is of optimal
	// boards, Board is one of them.
	UpToSymmetry *big.Int
	// Depths is the positions of a permutation puzzle at each distance. Terms are those of Burnside's sum.
	Depths []uint64
	Terms  []symmetry.Term
}

// MarshalJSON writes counts as decimal strings, since they can pass what a JSON number holds.
func (r Result) MarshalJSON() ([]byte, error) {
	decimal := func(n *big.Int) string {
		if n == nil {
			return ""
		}
		return n.String()
	}
	score, bound := &r.Score, &r.Bound
	if (r.Count != nil || r.Missing != nil) && r.Board == nil {
		score, bound = nil, nil
	}
	// A board of the front can be saved as a file of its own.
	type member struct {
		Version int         `json:"version"`
		Kind    puzzle.Kind `json:"kind"`
		search.Tradeoff
	}
	var front []member
	for _, t := range r.Front {
		front = append(front, member{puzzle.FormatVersion, r.Kind, t})
	}
	type term struct {
		Symmetries int64  `json:"symmetries"`
		Fixed      string `json:"fixed"`
	}
	var terms []term
	for _, t := range r.Terms {
		terms = append(terms, term{t.Symmetries, decimal(t.Fixed)})
	}
	var moves []string
	if solution, ok := r.Board.(*permutation.Solution); ok {
		r.Board, moves = nil, append([]string{}, solution.Moves...)
	}
	return json.Marshal(struct {
		Version      int          `json:"version"`
		Kind         puzzle.Kind  `json:"kind"`
		Status       Status       `json:"status"`
		Strategy     Strategy     `json:"strategy"`
		Reason       string       `json:"reason"`
		Kernel       string       `json:"kernel,omitempty"`
		Score        *int         `json:"score,omitempty"`
		Bound        *int         `json:"bound,omitempty"`
		Count        string       `json:"count,omitempty"`
		UpToTurning  string       `json:"up_to_turning,omitempty"`
		UpToSymmetry string       `json:"up_to_symmetry,omitempty"`
		Labelled     string       `json:"labelled,omitempty"`
		Nodes        uint64       `json:"nodes"`
		TotalNodes   uint64       `json:"total_nodes,omitempty"`
		Missing      []string     `json:"missing,omitempty"`
		Seconds      float64      `json:"seconds"`
		Seed         uint64       `json:"seed"`
		Board        puzzle.Board `json:"board,omitempty"`
		Front        []member     `json:"front,omitempty"`
		Moves        []string     `json:"moves,omitzero"`
		Depths       []uint64     `json:"depths,omitempty"`
		Terms        []term       `json:"terms,omitempty"`
	}{
		puzzle.FormatVersion, r.Kind, r.Status, r.Strategy, r.Reason, r.Kernel, score, bound,
		decimal(r.Count), decimal(r.UpToTurning), decimal(r.UpToSymmetry), decimal(r.Labelled),
		r.Nodes, r.TotalNodes, r.Missing, float64(r.Elapsed.Microseconds()) / 1e6, r.Seed, r.Board, front, moves, r.Depths, terms,
	})
}
