// Package search is the vocabulary that the three engines share: options, budgets and outcomes.
//
// An engine runs until it is done, its context ends or its meter runs out. Being stopped is not
// an error: the outcome then says that it is not complete.
package search

import (
	"fmt"
	"math/big"
	"runtime"

	"github.com/edgewise/edgewise/instances/puzzle"
	"github.com/edgewise/edgewise/symmetry"
)

// Options are what every engine takes. The zero value uses all cores and has no budget.
type Options struct {
	Threads int
	// Kernel is the inner loop of the backtracker and of the beam.
	Kernel Kernel
	// Seed fixes every random choice. One thread, a seed and a node budget repeat exactly.
	Seed uint64
	// Meter counts nodes and may limit them.
	Meter *Meter
	// From is a valid board to start from, or nil. An engine that uses it never returns a worse one.
	From puzzle.Board
	// Bound, unless it is 0, is a score that no board is known to pass. A search ends on reaching it.
	Bound int
	// Memory is the bytes that a search's tables, populations, beams or formula may take.
	// With 0, each engine keeps to a limit of its own.
	Memory int
	// Cache, unless it is nil, keeps those tables for the next search.
	Cache *Cache
	// Improved is given each board that beats the last, one call at a time. It must be quick.
	Improved func(board puzzle.Board, score int)
	// Collector, unless it is nil, is given the boards that it wants of all that a GA completes.
	Collector Collector
	// Bounded is told each tighter bound that a long proof reaches on its way.
	Bounded func(bound int)
	// Counted is told now and then how many solutions a count has found so far.
	Counted func(atLeast uint64)
	// Covered is told now and then the nodes that a sweep of the whole tree has done, in earlier
	// runs too, and an estimate of those that are left.
	Covered func(done, left float64)
	// Population, unless it is nil, is where the GA's islands start from and are kept.
	Population *Population
	// Proof, unless it is nil, is where the exact search of a region or of an optimum starts from and is kept.
	Proof *Proof
}

// Workers returns the number of threads to run.
func (o Options) Workers() int {
	if o.Threads > 0 {
		return o.Threads
	}
	return runtime.GOMAXPROCS(0)
}

// Validate returns an error if From is not a valid board of p.
func (o Options) Validate(p puzzle.Instance) error {
	if o.From != nil {
		if report := p.Check(o.From); !report.Valid {
			return fmt.Errorf("the board to start from is not valid: %s", report.Faults[0])
		}
	}
	return nil
}

// BoundOf returns the lower of Bound and the puzzle's own.
func (o Options) BoundOf(p puzzle.Instance) int {
	if o.Bound > 0 {
		return min(o.Bound, p.Bound())
	}
	return p.Bound()
}

// An Outcome is the end of a search for the best board.
type Outcome struct {
	// Board is the best one found, or nil. The engine has not run the puzzle's checker on it.
	Board puzzle.Board
	Score int
	// Bound is the best score that the search has not ruled out.
	Bound int
	// Unsolvable means that a complete search found no solution.
	Unsolvable bool
	// Kernel names the backtracker's inner loop, if it ran.
	Kernel string
	// Note is what the engine has to say of how it found the board, if anything.
	Note string
	// Front is the boards that no other beats in every measure, by falling score, if the search had several objectives.
	Front []Tradeoff
}

// A Tradeoff is a board of a Pareto front.
type Tradeoff struct {
	Score int `json:"score"`
	puzzle.Matched
	Board puzzle.Board `json:"board"`
}

// A Tally is the end of a count.
type Tally struct {
	// Complete is false if the count was stopped. Count is then a lower bound.
	Complete bool
	// Count is the number of distinct pictures, with every turn of the board.
	Count *big.Int
	// UpToTurning counts a board and its turns once. It is nil if pins forbid turning or the count was stopped.
	UpToTurning *big.Int
	// UpToSymmetry counts a board, its turns and its mirror images once. It is nil where it does not apply.
	UpToSymmetry *big.Int
	// Best is the optimum, or the way towards it, when it is optimal boards that are counted.
	Best Outcome
	// Labelled also tells apart identical pieces, and the turns of a symmetric piece.
	Labelled *big.Int
	// Depths is the positions at each distance from the goal, if they were asked for.
	Depths []uint64
	// Terms are those of Burnside's sum, for orbits.
	Terms []symmetry.Term
	// Kernel names the backtracker's inner loop, if it ran.
	Kernel string
}
